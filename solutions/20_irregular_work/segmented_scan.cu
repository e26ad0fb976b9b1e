// The three steps of device_scan, with join() in place of +.
#include "segmented_scan.hpp"

#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kThreads = 256;
constexpr int kTile = 4 * kThreads;

// All that later elements need to know about some neighbouring ones. {} is the empty piece.
struct Piece {
  float sum;  // From its last head on; or of all of it, if it has no head.
  int has_head;
};

__device__ Piece join(Piece left, Piece right) {
  return {right.has_head ? right.sum : left.sum + right.sum, left.has_head | right.has_head};
}

__device__ Piece shuffle_up(Piece piece, int distance) {
  return {__shfl_up_sync(kAllLanes, piece.sum, distance),
          __shfl_up_sync(kAllLanes, piece.has_head, distance)};
}

// Joins the pieces of the block's earlier threads. The whole block must call it.
__device__ Piece join_earlier(Piece own) {
  __shared__ Piece warps[kThreads / kLanes];
  const int lane = threadIdx.x % kLanes;
  const int warp = threadIdx.x / kLanes;
  for (int distance = 1; distance < kLanes; distance *= 2) {
    const Piece earlier = shuffle_up(own, distance);
    if (lane >= distance) own = join(earlier, own);
  }
  if (lane == kLanes - 1) warps[warp] = own;
  const Piece earlier_lanes = shuffle_up(own, 1);
  __syncthreads();  // Every warp's piece is there.

  Piece before = {};
  for (int other = 0; other < warp; ++other) before = join(before, warps[other]);
  return lane == 0 ? before : join(before, earlier_lanes);
}

// Loads elements i to i + 3, and joins each to the earlier ones of the four.
__device__ void scan_four(const float* in, const unsigned char* heads, int i, int n,
                          Piece (&four)[4]) {
  if (i + 3 < n) {
    const float4 values = *reinterpret_cast<const float4*>(in + i);
    const uchar4 flags = *reinterpret_cast<const uchar4*>(heads + i);
    four[0] = {values.x, flags.x};
    four[1] = {values.y, flags.y};
    four[2] = {values.z, flags.z};
    four[3] = {values.w, flags.w};
  } else {
    for (int k = 0; k < 4; ++k) four[k] = i + k < n ? Piece{in[i + k], heads[i + k]} : Piece{};
  }
  for (int k = 1; k < 4; ++k) four[k] = join(four[k - 1], four[k]);
}

__global__ void join_each_tile(const float* in, const unsigned char* heads, int n, float* sums,
                               unsigned char* tile_heads) {
  Piece four[4];
  scan_four(in, heads, blockIdx.x * kTile + 4 * threadIdx.x, n, four);
  const Piece tile = join(join_earlier(four[3]), four[3]);
  if (threadIdx.x != kThreads - 1) return;
  sums[blockIdx.x] = tile.sum;
  tile_heads[blockIdx.x] = tile.has_head;
}

__global__ void scan_each_tile(const float* in, const unsigned char* heads, int n,
                               const float* carries, float* out) {
  const int i = blockIdx.x * kTile + 4 * threadIdx.x;
  Piece four[4];
  scan_four(in, heads, i, n, four);
  const Piece carry = {blockIdx.x > 0 ? carries[blockIdx.x - 1] : 0, 0};
  const Piece before = join(carry, join_earlier(four[3]));
  for (Piece& piece : four) piece = join(before, piece);
  if (i + 3 < n) {
    *reinterpret_cast<float4*>(out + i) = {four[0].sum, four[1].sum, four[2].sum, four[3].sum};
  } else {
    for (int k = 0; k < 4; ++k) {
      if (i + k < n) out[i + k] = four[k].sum;
    }
  }
}

void segmented_scan(const float* in, const unsigned char* heads, float* out, int n,
                    float* scratch) {
  if (n == 0) return;
  const int tiles = (n + kTile - 1) / kTile;
  const int room = (tiles + 3) / 4 * 4;  // Keeps each array at a multiple of 16 bytes.
  float* const sums = scratch;
  float* const carries = scratch + room;
  auto* const tile_heads = reinterpret_cast<unsigned char*>(scratch + 2 * room);
  if (tiles > 1) {
    join_each_tile<<<tiles, kThreads>>>(in, heads, n, sums, tile_heads);
    CUDA_CHECK(cudaGetLastError());
    segmented_scan(sums, tile_heads, carries, tiles, scratch + 3 * room);
  }
  scan_each_tile<<<tiles, kThreads>>>(in, heads, n, carries, out);
  CUDA_CHECK(cudaGetLastError());
}
