// The row waits in dynamic shared memory, and the warps add their squares with an atomic.
#include "residual_rmsnorm.hpp"

#include <course/check.hpp>

__global__ void fused(const float* change, float* residual, const float* weight, float* out,
                      int width, float epsilon) {
  extern __shared__ float sums[];
  __shared__ float total;
  const size_t row = blockIdx.x * static_cast<size_t>(width);
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  float squares = 0;
  for (int x = threadIdx.x; x < width; x += blockDim.x) {
    sums[x] = residual[row + x] += change[row + x];
    squares += sums[x] * sums[x];
  }
  for (int d = 16; d > 0; d /= 2) squares += __shfl_down_sync(~0U, squares, d);
  if (threadIdx.x % 32 == 0) atomicAdd(&total, squares);
  __syncthreads();
  const float root = sqrtf(total / width + epsilon);
  for (int x = threadIdx.x; x < width; x += blockDim.x) out[row + x] = sums[x] / root * weight[x];
}

void residual_rmsnorm(const float* change, float* residual, const float* weight, float* out,
                      int width, int height, float epsilon) {
  fused<<<height, 128, width * sizeof(float)>>>(change, residual, weight, out, width, epsilon);
  CUDA_CHECK(cudaGetLastError());
}
