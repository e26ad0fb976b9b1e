// No template and no library: the block is as wide as a group, and the shuffles stay within one.
#include "subwarp_rows.hpp"

#include <course/check.hpp>

__global__ void centre(const float* in, float* out, int width, int rows) {
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  const int column = threadIdx.x;
  const bool has_value = row < rows && column < width;
  const float value = has_value ? in[row * width + column] : 0;
  float sum = value;
  for (int bit = 1; bit < blockDim.x; bit *= 2) sum += __shfl_xor_sync(0xffffffff, sum, bit);
  if (has_value) out[row * width + column] = value - sum / width;
}

void centre_rows(const float* in, float* out, int width, int rows) {
  int size = 1;
  while (size < width) size *= 2;
  const dim3 block(size, 128 / size);
  centre<<<(rows + block.y - 1) / block.y, block>>>(in, out, width, rows);
  CUDA_CHECK(cudaGetLastError());
}
