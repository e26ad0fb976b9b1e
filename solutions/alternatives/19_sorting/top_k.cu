// No network: a warp holds 1024 scores in registers, and picks out their largest k times over.
// Launches repeat until one warp is enough.
#include "top_k.hpp"

#include <cmath>
#include <course/check.hpp>

constexpr int kEach = 32;
constexpr int kTile = 32 * kEach;

__global__ void pick(const float* scores, int n, int k, float* top) {
  const int lane = threadIdx.x;
  float held[kEach];
#pragma unroll
  for (int e = 0; e < kEach; ++e) {
    const int i = blockIdx.x * kTile + e * 32 + lane;
    held[e] = i < n ? scores[i] : -INFINITY;
  }
  float picked = 0;
  for (int round = 0; round < k; ++round) {
    float own = -INFINITY;
#pragma unroll
    for (const float score : held) own = fmaxf(own, score);
    float largest = own;
    for (int d = 16; d > 0; d /= 2) largest = fmaxf(largest, __shfl_xor_sync(~0u, largest, d));
    if (lane == round) picked = largest;
    bool must_drop = lane == __ffs(__ballot_sync(~0u, own == largest)) - 1;
#pragma unroll
    for (float& score : held) {
      const bool drops = must_drop && score == largest;
      score = drops ? -INFINITY : score;
      must_drop = must_drop && !drops;
    }
  }
  if (lane < k) top[blockIdx.x * k + lane] = picked;
}

void top_k(const float* scores, int n, int k, float* top, float* scratch) {
  while (n > kTile) {
    const int blocks = (n - 1) / kTile + 1;
    pick<<<blocks, 32>>>(scores, n, k, scratch);
    scores = scratch;
    n = blocks * k;
    scratch += n;
  }
  pick<<<1, 32>>>(scores, n, k, top);
  CUDA_CHECK(cudaGetLastError());
}
