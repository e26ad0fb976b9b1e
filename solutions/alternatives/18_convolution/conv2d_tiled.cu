// No wide loads: a square tile, and a column of four pixels for each thread.
#include "conv2d_tiled.hpp"

#include <course/check.hpp>

constexpr int kSide = 32;
constexpr int kEach = 4;
constexpr int kPadded = kSide + 2 * kFilterRadius;

__global__ void columns(const float* in, float* out, int width, int height, Filter filter) {
  __shared__ float tile[kPadded][kPadded];
  const int left = blockIdx.x * kSide;
  const int top = blockIdx.y * kSide;
  for (int row = threadIdx.y; row < kPadded; row += blockDim.y) {
    for (int column = threadIdx.x; column < kPadded; column += kSide) {
      const int x = left + column - kFilterRadius;
      const int y = top + row - kFilterRadius;
      tile[row][column] = x >= 0 && x < width && y >= 0 && y < height ? in[y * width + x] : 0;
    }
  }
  __syncthreads();

  float sums[kEach] = {};
#pragma unroll
  for (int dx = 0; dx < kFilterSide; ++dx) {
    float strip[kEach + kFilterSide - 1];
#pragma unroll
    for (int k = 0; k < kEach + kFilterSide - 1; ++k) {
      strip[k] = tile[kEach * threadIdx.y + k][threadIdx.x + dx];
    }
#pragma unroll
    for (int r = 0; r < kEach; ++r) {
#pragma unroll
      for (int dy = 0; dy < kFilterSide; ++dy) sums[r] += filter.weights[dy][dx] * strip[r + dy];
    }
  }
#pragma unroll
  for (int r = 0; r < kEach; ++r) {
    const int x = left + threadIdx.x;
    const int y = top + kEach * threadIdx.y + r;
    if (x < width && y < height) out[y * width + x] = sums[r];
  }
}

void conv2d_tiled(const float* in, float* out, int width, int height, const Filter& filter) {
  const dim3 grid((width - 1) / kSide + 1, (height - 1) / kSide + 1);
  columns<<<grid, dim3(kSide, kSide / kEach)>>>(in, out, width, height, filter);
  CUDA_CHECK(cudaGetLastError());
}
