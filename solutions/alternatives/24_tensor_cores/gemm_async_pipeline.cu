// Small patches, two buffers, and the Toolkit's functions in place of the chapter's.
#include "gemm_async_pipeline.hpp"

#include <cuda_pipeline.h>

__device__ void start_four(float* to, const float* from, int columns, int rows, int x, int y) {
  if (x < columns && y < rows) {
    __pipeline_memcpy_async(to, from + y * columns + x, 16);
  } else {
    for (int i = 0; i < 4; ++i) to[i] = 0;
  }
}

__global__ void double_buffered(const float* a, const float* b, float* c, int width, int height,
                                int depth) {
  alignas(16) __shared__ float as[2][64][16];
  alignas(16) __shared__ float bs[2][16][64];
  const int tx = threadIdx.x, ty = threadIdx.y, t = 16 * ty + tx;
  const int x0 = 64 * blockIdx.x, y0 = 64 * blockIdx.y;
  const auto start = [&](int buffer, int k) {
    start_four(&as[buffer][t / 4][t % 4 * 4], a, depth, height, k + t % 4 * 4, y0 + t / 4);
    start_four(&bs[buffer][ty][4 * tx], b, width, depth, x0 + 4 * tx, k + ty);
    __pipeline_commit();
  };
  float totals[16] = {};
  start(0, 0);
  for (int k0 = 0, now = 0; k0 < depth; k0 += 16, now = !now) {
    __pipeline_wait_prior(0);
    __syncthreads();
    if (k0 + 16 < depth) start(!now, k0 + 16);
    for (int k = 0; k < 16; ++k) {
#pragma unroll
      for (int n = 0; n < 16; ++n) {
        totals[n] += as[now][ty + n / 4 * 16][k] * bs[now][k][tx + n % 4 * 16];
      }
    }
  }
#pragma unroll
  for (int n = 0; n < 16; ++n) {
    const int y = y0 + ty + n / 4 * 16, x = x0 + tx + n % 4 * 16;
    if (x < width && y < height) c[y * width + x] = totals[n];
  }
}

void gemm_async_pipeline(const float* a, const float* b, float* c, int width, int height,
                         int depth) {
  const dim3 grid((width + 63) / 64, (height + 63) / 64);
  double_buffered<<<grid, dim3(16, 16)>>>(a, b, c, width, height, depth);
}
