// Blocks of one warp load pairs and leave their sums in an array, which a second launch adds up.
#include "mixed_precision_dot.hpp"

#include <course/check.hpp>

__device__ void store_warp_total(float mine, float* total) {
  for (int bit = 1; bit < 32; bit *= 2) mine += __shfl_xor_sync(0xffffffff, mine, bit);
  if (threadIdx.x == 0) *total = mine;
}

__global__ void multiply(const half* a, const half* b, float* totals, int n) {
  const int me = blockIdx.x * 32 + threadIdx.x;
  float even = me == 0 && n % 2 == 1 ? float(a[n - 1]) * float(b[n - 1]) : 0.0f;
  float odd = 0;
  for (int i = me; i < n / 2; i += gridDim.x * 32) {
    const half2 p = reinterpret_cast<const half2*>(a)[i];
    const half2 q = reinterpret_cast<const half2*>(b)[i];
    even = fmaf(__low2float(p), __low2float(q), even);
    odd = fmaf(__high2float(p), __high2float(q), odd);
  }
  store_warp_total(even + odd, totals + blockIdx.x);
}

__global__ void finish(const float* totals, int count, float* result) {
  float mine = 0;
  for (int i = threadIdx.x; i < count; i += 32) mine += totals[i];
  store_warp_total(mine, result);
}

void mixed_precision_dot(const half* a, const half* b, float* result, int n) {
  const int blocks = n / 2048 + 1;
  float* totals = nullptr;
  CUDA_CHECK(cudaMalloc(&totals, blocks * sizeof(float)));
  multiply<<<blocks, 32>>>(a, b, totals, n);
  finish<<<1, 32>>>(totals, blocks, result);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(totals));
}
