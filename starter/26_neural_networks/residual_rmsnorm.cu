// For each of `height` rows of `width` floats, where `width` is at most kLongestRow (8192):
//
//   residual[x] += change[x]
//   out[x] = residual[x] / sqrt(mean of the new residuals' squares + epsilon) * weight[x]
//
// For full marks, load each change and each residual only once, with coalesced accesses, and use no
// local memory.
#include "residual_rmsnorm.hpp"

#include <course/check.hpp>

constexpr int kThreads = 512;

// Gives every thread the sum of all the threads' values. A kernel may call it only once.
__device__ float block_sum(float value) {
  __shared__ float of_warp[kThreads / 32];
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(0xffffffff, value, distance);
  }
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  value = of_warp[0];
  for (int warp = 1; warp < kThreads / 32; ++warp) value += of_warp[warp];
  return value;
}

__global__ void add_and_normalise(const float* change, float* residual, const float* weight,
                                  float* out, int width, float epsilon) {
  // TODO: Add this thread's elements of the two rows, and keep the sums at hand.
  // TODO: Find the row's scale.
  // TODO: Store the new residuals and the results.
}

void residual_rmsnorm(const float* change, float* residual, const float* weight, float* out,
                      int width, int height, float epsilon) {
  // TODO: Launch `add_and_normalise`.
  CUDA_CHECK(cudaGetLastError());
}
