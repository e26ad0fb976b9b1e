// A warp for each row, with the exponentials parked in `out`.
#include "softmax_stable.hpp"

#include <course/check.hpp>

__global__ void softmax(const float* in, float* out, int width, int height) {
  const size_t y = blockIdx.x * blockDim.y + threadIdx.y;
  if (y >= static_cast<size_t>(height)) return;
  const size_t begin = y * width + threadIdx.x;
  const size_t end = (y + 1) * width;
  float top = in[y * width];
  for (size_t i = begin; i < end; i += 32) top = fmaxf(top, in[i]);
  for (int d = 1; d < 32; d *= 2) top = fmaxf(top, __shfl_xor_sync(~0U, top, d));
  float total = 0;
  for (size_t i = begin; i < end; i += 32) total += out[i] = __expf(in[i] - top);
  for (int d = 1; d < 32; d *= 2) total += __shfl_xor_sync(~0U, total, d);
  for (size_t i = begin; i < end; i += 32) out[i] /= total;
}

void softmax_stable(const float* in, float* out, int width, int height) {
  softmax<<<(height + 7) / 8, dim3(32, 8)>>>(in, out, width, height);
  CUDA_CHECK(cudaGetLastError());
}
