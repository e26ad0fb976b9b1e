#include "softmax_online.hpp"

#include <cfloat>
#include <cmath>
#include <course/check.hpp>

constexpr int kThreads = 256;
constexpr int kWarps = kThreads / 32;
// A row is taken in pieces. A thread has all its loads of a piece in flight at once.
constexpr int kEach = 16;
constexpr int kPiece = kThreads * kEach;

// Of some elements: their maximum, and the sum of exp(element - maximum).
struct Summary {
  float highest;
  float sum;
};

__device__ Summary merge(Summary a, Summary b) {
  const float highest = fmaxf(a.highest, b.highest);
  return {highest, a.sum * __expf(a.highest - highest) + b.sum * __expf(b.highest - highest)};
}

__device__ Summary across_lanes(Summary mine, int lanes) {
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    mine = merge(mine, {__shfl_xor_sync(0xffffffff, mine.highest, distance),
                        __shfl_xor_sync(0xffffffff, mine.sum, distance)});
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

__device__ void load_piece(const float* row, int start, int width, float (&mine)[kEach]) {
#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    const int x = start + i * kThreads + threadIdx.x;
    mine[i] = x < width ? row[x] : -INFINITY;
  }
}

__device__ Summary summarise(const float (&mine)[kEach]) {
  // The maximum stays finite, because -INFINITY less -INFINITY is NaN.
  Summary piece{-FLT_MAX, 0};
#pragma unroll
  for (int i = 0; i < kEach; ++i) piece.highest = fmaxf(piece.highest, mine[i]);
#pragma unroll
  for (int i = 0; i < kEach; ++i) piece.sum += __expf(mine[i] - piece.highest);
  return piece;
}

__global__ void softmax_rows(const float* in, float* out, int width) {
  in += static_cast<size_t>(blockIdx.x) * width;
  out += static_cast<size_t>(blockIdx.x) * width;
  const int last = (width - 1) / kPiece * kPiece;

  float mine[kEach];
  Summary all{-FLT_MAX, 0};
  for (int start = 0; start <= last; start += kPiece) {
    load_piece(in, start, width, mine);
    all = merge(all, summarise(mine));
  }
  all = across_block(all);
  const float scale = 1 / all.sum;

  // Backwards, since the last piece is still in registers. A row of one piece is read only once.
  for (int start = last; start >= 0; start -= kPiece) {
    if (start != last) load_piece(in, start, width, mine);
#pragma unroll
    for (int i = 0; i < kEach; ++i) {
      const int x = start + i * kThreads + threadIdx.x;
      if (x < width) out[x] = __expf(mine[i] - all.highest) * scale;
    }
  }
}

void softmax_online(const float* in, float* out, int width, int height) {
  softmax_rows<<<height, kThreads>>>(in, out, width);
  CUDA_CHECK(cudaGetLastError());
}
