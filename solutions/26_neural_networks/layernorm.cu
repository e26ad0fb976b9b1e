#include "layernorm.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;
constexpr int kWarps = kThreads / 32;
// A row is taken in pieces. A thread has all its loads of a piece in flight at once.
constexpr int kEach = 16;
constexpr int kPiece = kThreads * kEach;

// Of some elements: how many, their mean, and the sum of their squared distances from it.
struct Summary {
  float count;
  float mean;
  float squares;
};

__device__ Summary merge(Summary a, Summary b) {
  const float count = a.count + b.count;
  const float share = __fdividef(b.count, fmaxf(count, 1));  // Both may be empty.
  const float gap = b.mean - a.mean;
  return {count, a.mean + gap * share, a.squares + b.squares + gap * gap * a.count * share};
}

__device__ Summary across_lanes(Summary mine, int lanes) {
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    mine = merge(mine, {__shfl_xor_sync(0xffffffff, mine.count, distance),
                        __shfl_xor_sync(0xffffffff, mine.mean, distance),
                        __shfl_xor_sync(0xffffffff, mine.squares, distance)});
  }
  return mine;
}

__device__ Summary across_block(Summary mine) {
  __shared__ Summary of_warp[kWarps];
  mine = across_lanes(mine, 32);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = mine;
  __syncthreads();
  return across_lanes(of_warp[threadIdx.x % kWarps], kWarps);
}

// Returns how many of the thread's elements lie within the row. The rest are 0.
__device__ int load_piece(const float* row, int start, int width, float (&mine)[kEach]) {
  const int first = start + threadIdx.x;
  const int count = min(kEach, (width - first + kThreads - 1) / kThreads);
#pragma unroll
  for (int i = 0; i < kEach; ++i) mine[i] = i < count ? row[first + i * kThreads] : 0;
  return count;
}

// A second pass over registers costs no load, and saves Welford's division for each element.
__device__ Summary summarise(const float (&mine)[kEach], int count) {
  float sum = 0;
#pragma unroll
  for (int i = 0; i < kEach; ++i) sum += mine[i];
  Summary piece{static_cast<float>(count), __fdividef(sum, max(count, 1)), 0};
#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    if (i < count) piece.squares += (mine[i] - piece.mean) * (mine[i] - piece.mean);
  }
  return piece;
}

// Without __restrict__, each load of a weight would have to wait for the store before it.
__global__ void normalise_rows(const float* __restrict__ in, const float* __restrict__ weight,
                               const float* __restrict__ bias, float* __restrict__ out, int width,
                               float epsilon) {
  in += static_cast<size_t>(blockIdx.x) * width;
  out += static_cast<size_t>(blockIdx.x) * width;
  const int last = (width - 1) / kPiece * kPiece;

  float mine[kEach];
  Summary all{0, 0, 0};
  for (int start = 0; start <= last; start += kPiece) {
    const int count = load_piece(in, start, width, mine);
    all = merge(all, summarise(mine, count));
  }
  all = across_block(all);
  const float scale = rsqrtf(all.squares / width + epsilon);

  // Backwards, since the last piece is still in registers. A row of one piece is read only once.
  for (int start = last; start >= 0; start -= kPiece) {
    if (start != last) load_piece(in, start, width, mine);
#pragma unroll
    for (int i = 0; i < kEach; ++i) {
      const int x = start + i * kThreads + threadIdx.x;
      if (x < width) out[x] = (mine[i] - all.mean) * scale * weight[x] + bias[x];
    }
  }
}

void layernorm(const float* in, const float* weight, const float* bias, float* out, int width,
               int height, float epsilon) {
  normalise_rows<<<height, kThreads>>>(in, weight, bias, out, width, epsilon);
  CUDA_CHECK(cudaGetLastError());
}
