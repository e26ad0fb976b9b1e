// Small tiles, two buffers, and padding in place of a swizzle.
#include "mma_ldmatrix.hpp"

#include "ampere.hpp"

using Square = half[64][72];

__device__ void start_square(Square& to, const half* from, int columns, int rows, int x0, int y0) {
  for (int i = threadIdx.x; i < 512; i += 128) {
    const int x = x0 + i % 8 * 8, y = y0 + i / 8;
    const bool exists = x < columns && y < rows;
    copy_async(&to[i / 8][i % 8 * 8], exists ? from + y * columns + x : from, exists);
  }
}

__global__ void padded(const half* a, const half* b, half* c, int width, int height, int depth) {
  alignas(16) __shared__ Square as[2];
  alignas(16) __shared__ Square bs[2];
  const int x0 = 64 * blockIdx.x, y0 = 64 * blockIdx.y;
  const int lane = threadIdx.x & 31, wx = threadIdx.x & 32, wy = (threadIdx.x & 64) / 2;
  float d[2][4][4] = {};
  for (int next = 0, turn = 0; next < depth + 64; next += 64, turn ^= 1) {
    if (next < depth) {
      start_square(as[turn], a, depth, height, next, y0);
      start_square(bs[turn], b, width, depth, x0, next);
    }
    commit_copies();
    if (next == 0) continue;
    wait_for_copies<1>();
    __syncthreads();
    for (int k = 0; k < 64; k += 16) {
      unsigned fa[2][4], fb[2][4];
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        load_matrices(fa[i], &as[turn ^ 1][wy + 16 * i + (lane & 15)][k + (lane & 16) / 2]);
        load_matrices_transposed(fb[i],
                                 &bs[turn ^ 1][k + (lane & 15)][wx + 16 * i + (lane & 16) / 2]);
      }
#pragma unroll
      for (int n = 0; n < 8; ++n) {
        const unsigned* pair = fb[n / 2 % 2] + n % 2 * 2;
        multiply_add(d[n / 4][n % 4], fa[n / 4], pair[0], pair[1]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int n = 0; n < 32; ++n) {
    const int y = y0 + wy + n / 16 * 16 + n / 2 % 2 * 8 + lane / 4;
    const int x = x0 + wx + n / 4 % 4 * 8 + lane % 4 * 2 + n % 2;
    if (x < width && y < height) c[y * width + x] = __float2half(d[n / 16][n / 4 % 4][n % 4]);
  }
}

void mma_ldmatrix(const half* a, const half* b, half* c, int width, int height, int depth) {
  padded<<<dim3((width + 63) / 64, (height + 63) / 64), 128>>>(a, b, c, width, height, depth);
}
