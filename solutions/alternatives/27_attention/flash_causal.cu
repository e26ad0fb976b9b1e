// The largest blocks allowed, which leave the loop by a vote. A thread stops at its own key.
#include "flash_causal.hpp"

#include <course/check.hpp>

__global__ void flash(const float* q, const float* k, const float* v, float* out, int length,
                      bool is_causal) {
  __shared__ float ks[32][kHeadSize];
  __shared__ float vs[32][kHeadSize];
  const size_t base = blockIdx.y * static_cast<size_t>(length) * kHeadSize;
  const int i = blockIdx.x * 128 + threadIdx.x;
  float mine[kHeadSize];
  float total[kHeadSize] = {};
  for (int d = 0; d < kHeadSize; ++d) mine[d] = i < length ? q[base + i * kHeadSize + d] : 0;
  float top = -1e30f;
  float sum = 0;
  for (int start = 0; start < length; start += 32) {
    const int count = min(32, length - start);
    if (__syncthreads_and(is_causal && start > i)) break;
    const int lane = threadIdx.x % 32;
    for (int j = threadIdx.x / 32; j < count; j += 4) {
      ks[j][lane] = k[base + (start + j) * kHeadSize + lane];
      vs[j][lane] = v[base + (start + j) * kHeadSize + lane];
    }
    __syncthreads();
    for (int j = 0; j < count && (!is_causal || start + j <= i); ++j) {
      float score = 0;
      for (int d = 0; d < kHeadSize; ++d) score += mine[d] * ks[j][d];
      score /= sqrtf(kHeadSize);
      const float new_top = fmaxf(top, score);
      const float old = expf(top - new_top);
      const float weight = expf(score - new_top);
      top = new_top;
      sum = sum * old + weight;
      for (int d = 0; d < kHeadSize; ++d) total[d] = total[d] * old + weight * vs[j][d];
    }
  }
  for (int d = 0; i < length && d < kHeadSize; ++d) out[base + i * kHeadSize + d] = total[d] / sum;
}

void flash_causal(const float* queries, const float* keys, const float* values, float* out,
                  int heads, int length, bool is_causal) {
  flash<<<dim3((length + 127) / 128, heads), 128>>>(queries, keys, values, out, length, is_causal);
  CUDA_CHECK(cudaGetLastError());
}
