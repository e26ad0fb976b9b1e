// Plain floats, one key at a time, and a short last tile in place of a mask.
#include "flash_forward.hpp"

#include <course/check.hpp>

__global__ void flash(const float* q, const float* k, const float* v, float* out, int length) {
  __shared__ float ks[32][kHeadSize];
  __shared__ float vs[32][kHeadSize];
  const size_t base = blockIdx.y * static_cast<size_t>(length) * kHeadSize;
  const int i = blockIdx.x * 32 + threadIdx.x;
  float mine[kHeadSize];
  float total[kHeadSize] = {};
  for (int d = 0; d < kHeadSize; ++d) mine[d] = i < length ? q[base + i * kHeadSize + d] : 0;
  float top = -1e30f;
  float sum = 0;
  for (int start = 0; start < length; start += 32) {
    const int count = min(32, length - start);
    __syncthreads();
    for (int j = 0; j < count; ++j) {
      ks[j][threadIdx.x] = k[base + (start + j) * kHeadSize + threadIdx.x];
      vs[j][threadIdx.x] = v[base + (start + j) * kHeadSize + threadIdx.x];
    }
    __syncthreads();
    for (int j = 0; j < count; ++j) {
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

void flash_forward(const float* queries, const float* keys, const float* values, float* out,
                   int heads, int length) {
  flash<<<dim3((length + 31) / 32, heads), 32>>>(queries, keys, values, out, length);
  CUDA_CHECK(cudaGetLastError());
}
