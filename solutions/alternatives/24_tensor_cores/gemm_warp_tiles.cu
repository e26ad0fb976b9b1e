// Two warps to a tile of 64 x 64. The strip of a is not transposed: a float2 holds two terms.
#include "gemm_warp_tiles.hpp"

__global__ void two_terms(const float* a, const float* b, float* c, int width, int height,
                          int depth) {
  __shared__ float2 as[64][5];
  __shared__ float2 bs[8][32];
  const int t = threadIdx.x, x0 = 64 * blockIdx.x, y0 = 64 * blockIdx.y;
  // The bits of t take turns between the two directions.
  const int tx = (t & 1) | (t >> 1 & 2) | (t >> 2 & 4);
  const int ty = (t >> 1 & 1) | (t >> 2 & 2) | (t >> 3 & 4);
  const auto pair = [](const float* from, int columns, int rows, int x, int y) {
    return x < columns && y < rows ? reinterpret_cast<const float2*>(from)[(y * columns + x) / 2]
                                   : make_float2(0, 0);
  };
  float2 totals[8][4] = {};
  for (int k0 = 0; k0 < depth; k0 += 8) {
    __syncthreads();
    for (int i = t; i < 256; i += 64) {
      as[i / 4][i % 4] = pair(a, depth, height, k0 + i % 4 * 2, y0 + i / 4);
      bs[i / 32][i % 32] = pair(b, width, depth, x0 + i % 32 * 2, k0 + i / 32);
    }
    __syncthreads();
    for (int k = 0; k < 4; ++k) {
      float2 rows[8];
#pragma unroll
      for (int i = 0; i < 8; ++i) rows[i] = as[ty + 8 * i][k];
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        const float2 even = bs[2 * k][tx + 8 * j], odd = bs[2 * k + 1][tx + 8 * j];
#pragma unroll
        for (int i = 0; i < 8; ++i) {
          totals[i][j].x += rows[i].x * even.x + rows[i].y * odd.x;
          totals[i][j].y += rows[i].x * even.y + rows[i].y * odd.y;
        }
      }
    }
  }
#pragma unroll
  for (int n = 0; n < 32; ++n) {
    const int y = y0 + ty + n / 4 * 8, x = x0 + 2 * (tx + n % 4 * 8);
    if (x >= width || y >= height) continue;
    c[y * width + x] = totals[n / 4][n % 4].x;
    c[y * width + x + 1] = totals[n / 4][n % 4].y;
  }
}

void gemm_warp_tiles(const float* a, const float* b, float* c, int width, int height, int depth) {
  two_terms<<<dim3((width + 63) / 64, (height + 63) / 64), 64>>>(a, b, c, width, height, depth);
}
