// A warp for each row. Lanes use Welford's update, and then all meet at the row's mean.
#include "layernorm.hpp"

#include <course/check.hpp>

__device__ float warp_sum(float value) {
  for (int d = 1; d < 32; d *= 2) value += __shfl_xor_sync(~0U, value, d);
  return value;
}

__global__ void normalise(const float* in, const float* weight, const float* bias, float* out,
                          int width, float epsilon) {
  const size_t row = blockIdx.x * static_cast<size_t>(width);
  int n = 0;
  float own_mean = 0;
  float squares = 0;
  for (int x = threadIdx.x; x < width; x += 32) {
    const float value = in[row + x];
    const float gap = value - own_mean;
    own_mean += gap / ++n;
    squares += gap * (value - own_mean);
  }
  const float mean = warp_sum(n * own_mean) / width;
  const float variance = warp_sum(squares + n * (own_mean - mean) * (own_mean - mean)) / width;
  for (int x = threadIdx.x; x < width; x += 32) {
    out[row + x] = (in[row + x] - mean) / sqrtf(variance + epsilon) * weight[x] + bias[x];
  }
}

void layernorm(const float* in, const float* weight, const float* bias, float* out, int width,
               int height, float epsilon) {
  normalise<<<height, 32>>>(in, weight, bias, out, width, epsilon);
  CUDA_CHECK(cudaGetLastError());
}
