// Four warps, each with a band of 16 rows. The whole tile of sums goes through shared memory.
#include "wmma_gemm.hpp"

#include <mma.h>

using namespace nvcuda::wmma;

__global__ void bands(const half* a, const half* b, half* c, int width, int height, int depth) {
  alignas(32) __shared__ half from_a[64 * 16];
  alignas(32) __shared__ half from_b[16 * 64];
  alignas(32) __shared__ float tile[64 * 64];
  const int t = threadIdx.y * 32 + threadIdx.x;
  const int left = 64 * blockIdx.x, top = 64 * blockIdx.y;
  const half zero = __float2half(0);
  fragment<accumulator, 16, 16, 16, float> totals[4];
  for (auto& total : totals) fill_fragment(total, 0);
  for (int k = 0; k < depth; k += 16) {
    __syncthreads();
    for (int i = t; i < 1024; i += 128) {
      const int y = top + i / 16, x = left + i % 64;
      from_a[i] = y < height && k + i % 16 < depth ? a[y * depth + k + i % 16] : zero;
      from_b[i] = x < width && k + i / 64 < depth ? b[(k + i / 64) * width + x] : zero;
    }
    __syncthreads();
    fragment<matrix_a, 16, 16, 16, half, row_major> rows;
    fragment<matrix_b, 16, 16, 16, half, row_major> columns;
    load_matrix_sync(rows, from_a + threadIdx.y * 256, 16);
    for (int j = 0; j < 4; ++j) {
      load_matrix_sync(columns, from_b + 16 * j, 64);
      mma_sync(totals[j], rows, columns, totals[j]);
    }
  }
  for (int j = 0; j < 4; ++j) {
    store_matrix_sync(tile + threadIdx.y * 1024 + 16 * j, totals[j], 64, mem_row_major);
  }
  __syncthreads();
  for (int i = t; i < 64 * 64; i += 128) {
    const int y = top + i / 64, x = left + i % 64;
    if (y < height && x < width) c[y * width + x] = __float2half(tile[i]);
  }
}

void wmma_gemm(const half* a, const half* b, half* c, int width, int height, int depth) {
  bands<<<dim3((width + 63) / 64, (height + 63) / 64), dim3(32, 4)>>>(a, b, c, width, height,
                                                                      depth);
}
