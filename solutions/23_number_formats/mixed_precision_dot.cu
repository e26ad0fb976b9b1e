#include "mixed_precision_dot.hpp"

#include <algorithm>
#include <course/check.hpp>

constexpr int kThreads = 256;

// As many halves as one load can bring.
struct alignas(16) Eight {
  half values[8];
};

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
  const int me = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int i = me; i < n / 8; i += gridDim.x * blockDim.x) {
    const Eight as = reinterpret_cast<const Eight*>(a)[i];
    const Eight bs = reinterpret_cast<const Eight*>(b)[i];
    // Widened first: a float holds the product of any two halves exactly.
    for (int k = 0; k < 8; ++k) sum += __half2float(as.values[k]) * __half2float(bs.values[k]);
  }
  // Up to seven are left over, and the first threads take one each.
  const int single = n / 8 * 8 + me;
  if (single < n) sum += __half2float(a[single]) * __half2float(b[single]);
  add_to_result(sum, result);
}

void mixed_precision_dot(const half* a, const half* b, float* result, int n) {
  CUDA_CHECK(cudaMemset(result, 0, sizeof(float)));
  const int blocks = std::min(n / (32 * kThreads) + 1, 1024);
  dot_kernel<<<blocks, kThreads>>>(a, b, result, n);
  CUDA_CHECK(cudaGetLastError());
}
