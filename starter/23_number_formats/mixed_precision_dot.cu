// Compute *result = a[0] * b[0] + ... + a[n - 1] * b[n - 1]. The inputs may be any finite halves,
// and start at a multiple of 16 bytes. n may be 0, or odd. The products and their sums must have
// the range and the precision of a float. The reduction and the launch are given. For full marks,
// with 65537 elements, loads are coalesced, and there are at most 2200 global load requests, which
// is about half of what single halves take. Store no converted copy of the inputs.
#include "mixed_precision_dot.hpp"

#include <algorithm>
#include <course/check.hpp>

constexpr int kThreads = 256;

// Adds up the block's values, and adds that to *result. The whole block must call this, once.
__device__ void add_to_result(float sum, float* result) {
  __shared__ float warp_sums[kThreads / 32];
  for (int stride = 16; stride > 0; stride /= 2) sum += __shfl_down_sync(0xffffffff, sum, stride);
  if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = sum;
  __syncthreads();  // Thread 0 is about to read what every warp has stored.
  if (threadIdx.x != 0) return;
  for (int warp = 1; warp < kThreads / 32; ++warp) sum += warp_sums[warp];
  atomicAdd(result, sum);
}

__global__ void dot_kernel(const half* a, const half* b, float* result, int n) {
  float sum = 0;
  // TODO: Add up this thread's share of the products. There are fewer threads than elements.
  add_to_result(sum, result);
}

void mixed_precision_dot(const half* a, const half* b, float* result, int n) {
  CUDA_CHECK(cudaMemset(result, 0, sizeof(float)));
  const int blocks = std::min(n / (32 * kThreads) + 1, 1024);
  dot_kernel<<<blocks, kThreads>>>(a, b, result, n);
  CUDA_CHECK(cudaGetLastError());
}
