#include "top_k.hpp"

#include <cmath>
#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kWarps = 16;
constexpr int kThreads = kWarps * kLanes;
// The loads that a thread has on their way at once.
constexpr int kRows = 16;
constexpr int kTile = kThreads * kRows;
// The longer a warp goes on, the higher its bar, and the fewer rows it has to sort.
constexpr int kMostBlocks = 256;

// A stage of the bitonic network, in which the lower lane keeps the larger score.
__device__ float exchange(float score, int bits) {
  const int lane = threadIdx.x % kLanes;
  const float other = __shfl_xor_sync(kAllLanes, score, bits);
  return lane < (lane ^ bits) ? fmaxf(score, other) : fminf(score, other);
}

__device__ float sort_warp(float score) {
#pragma unroll
  for (int size = 2; size <= kLanes; size *= 2) {
    score = exchange(score, size - 1);
#pragma unroll
    for (int distance = size / 4; distance > 0; distance /= 2) score = exchange(score, distance);
  }
  return score;
}

// The best 32 of two sorted lists. It is the network's merge of 64, less the half that loses.
__device__ float combine(float ours, float theirs) {
  float best = fmaxf(ours, __shfl_xor_sync(kAllLanes, theirs, kLanes - 1));
#pragma unroll
  for (int distance = kLanes / 2; distance > 0; distance /= 2) best = exchange(best, distance);
  return best;
}

// Stores the k largest of the scores that this block reads, from top[blockIdx.x * k] on.
__global__ void top_kernel(const float* scores, int n, int k, float* top) {
  __shared__ float lists[kWarps][kLanes];
  const int lane = threadIdx.x % kLanes;
  const int warp = threadIdx.x / kLanes;

  float best = -INFINITY;
  float bar = -INFINITY;  // The k-th best so far. A score that does not beat it changes nothing.
  for (int start = blockIdx.x * kTile; start < n; start += gridDim.x * kTile) {
    float rows[kRows];
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      const int i = start + r * kThreads + threadIdx.x;
      rows[r] = i < n ? scores[i] : -INFINITY;
    }
#pragma unroll
    for (const float score : rows) {
      if (!__any_sync(kAllLanes, score > bar)) continue;
      best = combine(best, sort_warp(score));
      bar = __shfl_sync(kAllLanes, best, k - 1);
    }
  }

  lists[warp][lane] = best;
  __syncthreads();
  if (warp > 0) return;
  for (int other = 1; other < kWarps; ++other) best = combine(best, lists[other][lane]);
  if (lane < k) top[blockIdx.x * k + lane] = best;
}

void top_k(const float* scores, int n, int k, float* top, float* scratch) {
  const int blocks = min((n + kTile - 1) / kTile, kMostBlocks);
  top_kernel<<<blocks, kThreads>>>(scores, n, k, scratch);
  top_kernel<<<1, kThreads>>>(scratch, blocks * k, k, top);
  CUDA_CHECK(cudaGetLastError());
}
