// A warp for each row, by way of the logarithm of the sum. The target is corrected afterwards.
#include "cross_entropy.hpp"

#include <course/check.hpp>

__global__ void mark(const float* logits, const int* targets, float* losses, float* gradient,
                     int width) {
  const size_t row = blockIdx.x * static_cast<size_t>(width);
  float top = -1e30f;
  float total = 0;
  for (int x = threadIdx.x; x < width; x += 32) {
    const float logit = logits[row + x];
    const float new_top = fmaxf(top, logit);
    total = total * expf(top - new_top) + expf(logit - new_top);
    top = new_top;
  }
  float row_top = top;
  for (int d = 1; d < 32; d *= 2) row_top = fmaxf(row_top, __shfl_xor_sync(~0U, row_top, d));
  total *= expf(top - row_top);
  for (int d = 1; d < 32; d *= 2) total += __shfl_xor_sync(~0U, total, d);
  const float log_sum = row_top + logf(total);

  for (int x = threadIdx.x; x < width; x += 32) {
    gradient[row + x] = expf(logits[row + x] - log_sum) / gridDim.x;
  }
  __syncwarp();
  if (threadIdx.x == 0) {
    const size_t target = row + targets[blockIdx.x];
    gradient[target] -= 1.0f / gridDim.x;
    losses[blockIdx.x] = log_sum - logits[target];
  }
}

void cross_entropy(const float* logits, const int* targets, float* losses, float* gradient,
                   int width, int height) {
  mark<<<height, 32>>>(logits, targets, losses, gradient, width);
  CUDA_CHECK(cudaGetLastError());
}
