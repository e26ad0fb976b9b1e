#include "residual_rmsnorm.hpp"

#include <course/check.hpp>

constexpr int kEach = 8;
static_assert(kEach * 1024 >= kLongestRow, "the largest block must hold the longest row");

__device__ float warp_sum(float value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(0xffffffff, value, distance);
  }
  return value;
}

__device__ float block_sum(float value) {
  __shared__ float of_warp[32];
  const unsigned lane = threadIdx.x % 32;
  value = warp_sum(value);
  if (lane == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  return warp_sum(lane < blockDim.x / 32 ? of_warp[lane] : 0);
}

__global__ void __launch_bounds__(1024)
    add_and_normalise(const float* __restrict__ change, float* __restrict__ residual,
                      const float* __restrict__ weight, float* __restrict__ out, int width,
                      float epsilon) {
  const size_t row = static_cast<size_t>(blockIdx.x) * width;

  // The loop's length is a constant, so that the array stays in registers.
  float mine[kEach];
  float squares = 0;
#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    const int x = i * blockDim.x + threadIdx.x;
    mine[i] = (x < width ? residual[row + x] : 0) + (x < width ? change[row + x] : 0);
    squares += mine[i] * mine[i];
  }
  const float scale = rsqrtf(block_sum(squares) / width + epsilon);

#pragma unroll
  for (int i = 0; i < kEach; ++i) {
    const int x = i * blockDim.x + threadIdx.x;
    if (x < width) {
      residual[row + x] = mine[i];
      out[row + x] = mine[i] * scale * weight[x];
    }
  }
}

void residual_rmsnorm(const float* change, float* residual, const float* weight, float* out,
                      int width, int height, float epsilon) {
  const int warps = (width + 32 * kEach - 1) / (32 * kEach);
  add_and_normalise<<<height, 32 * warps>>>(change, residual, weight, out, width, epsilon);
  CUDA_CHECK(cudaGetLastError());
}
