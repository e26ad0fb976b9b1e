#include "conv2d_tiled.hpp"

#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr int kWarps = 4;
constexpr int kThreads = kWarps * kLanes;
// A thread's patch is 4 pixels wide, so that every access is a float4, and kRows tall.
constexpr int kRows = 4;
constexpr int kBlockWidth = 4 * kLanes;
constexpr int kBlockHeight = kWarps * kRows;
// At the sides the halo is a whole float4, which keeps the loads aligned.
constexpr int kSlotsInRow = kLanes + 2;
constexpr int kSlots = (kBlockHeight + 2 * kFilterRadius) * kSlotsInRow;
constexpr int kRounds = (kSlots + kThreads - 1) / kThreads;

// Pixels x to x + 3 of row y, where x is a multiple of 4. Only if the width is one too does every
// row start at a multiple of 16 bytes.
__device__ float4 load_four(const float* in, int x, int y, int width, int height) {
  if (x < 0 || x >= width || y < 0 || y >= height) return make_float4(0, 0, 0, 0);
  const float* first = in + y * width + x;
  if (width % 4 == 0) return *reinterpret_cast<const float4*>(first);
  return make_float4(first[0], x + 1 < width ? first[1] : 0, x + 2 < width ? first[2] : 0,
                     x + 3 < width ? first[3] : 0);
}

__device__ void store_four(float* out, int x, int y, int width, const float (&four)[4]) {
  float* first = out + y * width + x;
  if (width % 4 == 0) {
    *reinterpret_cast<float4*>(first) = make_float4(four[0], four[1], four[2], four[3]);
    return;
  }
#pragma unroll
  for (int c = 0; c < 4; ++c) {
    if (x + c < width) first[c] = four[c];
  }
}

__global__ void filter_kernel(const float* in, float* out, int width, int height, Filter filter) {
  __shared__ float4 tile[kSlots];
  const int left = blockIdx.x * kBlockWidth;
  const int top = blockIdx.y * kBlockHeight;

  // With two loops, all of a thread's loads are on their way before it waits for the first.
  float4 fetched[kRounds];
#pragma unroll
  for (int round = 0; round < kRounds; ++round) {
    const int slot = round * kThreads + threadIdx.x;
    const int x = left - 4 + 4 * (slot % kSlotsInRow);
    const int y = top - kFilterRadius + slot / kSlotsInRow;
    if (slot < kSlots) fetched[round] = load_four(in, x, y, width, height);
  }
#pragma unroll
  for (int round = 0; round < kRounds; ++round) {
    const int slot = round * kThreads + threadIdx.x;
    if (slot < kSlots) tile[slot] = fetched[round];
  }
  __syncthreads();  // Windows cover slots that other threads have filled.

  const int lane = threadIdx.x % kLanes;
  const int first_row = threadIdx.x / kLanes * kRows;
  if (left + 4 * lane >= width || top + first_row >= height) return;

  // Each row of inputs is loaded once, and serves every row of the patch whose windows hold it.
  float sums[kRows][4] = {};
#pragma unroll
  for (int row = 0; row < kRows + 2 * kFilterRadius; ++row) {
    const float4* slots = &tile[(first_row + row) * kSlotsInRow + lane];
    const float4 before = slots[0];
    const float4 own = slots[1];
    const float4 after = slots[2];
    const float inputs[] = {before.y, before.z, before.w, own.x,   own.y,
                            own.z,    own.w,    after.x,  after.y, after.z};
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      const int dy = row - r;
      if (dy < 0 || dy >= kFilterSide) continue;
#pragma unroll
      for (int dx = 0; dx < kFilterSide; ++dx) {
#pragma unroll
        for (int c = 0; c < 4; ++c) sums[r][c] += filter.weights[dy][dx] * inputs[c + dx];
      }
    }
  }

#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    const int y = top + first_row + r;
    if (y < height) store_four(out, left + 4 * lane, y, width, sums[r]);
  }
}

void conv2d_tiled(const float* in, float* out, int width, int height, const Filter& filter) {
  const dim3 grid((width + kBlockWidth - 1) / kBlockWidth,
                  (height + kBlockHeight - 1) / kBlockHeight);
  filter_kernel<<<grid, kThreads>>>(in, out, width, height, filter);
  CUDA_CHECK(cudaGetLastError());
}
