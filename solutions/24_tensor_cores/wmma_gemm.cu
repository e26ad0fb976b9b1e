#include "wmma_gemm.hpp"

#include <mma.h>

#include <course/check.hpp>

namespace wmma = nvcuda::wmma;

constexpr int kTile = 128;     // A block computes kTile x kTile cells of c,
constexpr int kWarpTile = 64;  // and each of its four warps a quarter,
constexpr int kPieces = 4;     // in kPieces x kPieces accumulators.
constexpr int kTerms = 64;
constexpr int kThreads = 128;
constexpr int kPadding = 8;  // 16 bytes, so that a fragment's rows start in different banks.

// Eight halves at a time, with zeros beyond the edges. All the loads start before any is needed.
template <int kRows, int kPitch>
__device__ void copy_strip(half (&strip)[kRows][kPitch], const half* matrix, int columns, int rows,
                           int left, int top) {
  constexpr int kAcross = (kPitch - kPadding) / 8;
  const int x = threadIdx.x % kAcross * 8;
#pragma unroll
  for (int first = 0; first < kRows; first += kThreads / kAcross) {
    const int y = first + threadIdx.x / kAcross;
    uint4 eight = {};
    if (left + x < columns && top + y < rows) {
      eight = *reinterpret_cast<const uint4*>(matrix + (top + y) * columns + left + x);
    }
    *reinterpret_cast<uint4*>(&strip[y][x]) = eight;
  }
}

__global__ void __launch_bounds__(kThreads, 2)
    multiply(const half* __restrict__ a, const half* __restrict__ b, half* c, int width, int height,
             int depth) {
  alignas(32) __shared__ half a_strip[kTile][kTerms + kPadding];
  alignas(32) __shared__ half b_strip[kTerms][kTile + kPadding];
  alignas(32) __shared__ float pieces[kThreads / 32][16][16];
  const int left = blockIdx.x * kTile;
  const int top = blockIdx.y * kTile;
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  const int warp_left = warp % 2 * kWarpTile;
  const int warp_top = warp / 2 * kWarpTile;

  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[kPieces][kPieces];
#pragma unroll
  for (int i = 0; i < kPieces * kPieces; ++i)
    wmma::fill_fragment(sums[i / kPieces][i % kPieces], 0);

  for (int start = 0; start < depth; start += kTerms) {
    copy_strip(a_strip, a, depth, height, start, top);
    copy_strip(b_strip, b, width, depth, left, start);
    __syncthreads();  // The strips are complete.
#pragma unroll
    for (int k = 0; k < kTerms; k += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> from_a[kPieces];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> from_b[kPieces];
#pragma unroll
      for (int i = 0; i < kPieces; ++i) {
        wmma::load_matrix_sync(from_a[i], &a_strip[warp_top + 16 * i][k], kTerms + kPadding);
        wmma::load_matrix_sync(from_b[i], &b_strip[k][warp_left + 16 * i], kTile + kPadding);
      }
#pragma unroll
      for (int i = 0; i < kPieces; ++i) {
#pragma unroll
        for (int j = 0; j < kPieces; ++j) {
          wmma::mma_sync(sums[i][j], from_a[i], from_b[j], sums[i][j]);
        }
      }
    }
    __syncthreads();  // Everyone has finished with them.
  }

  // wmma does not say which lane has which sum, so they pass through shared memory.
#pragma unroll
  for (int i = 0; i < kPieces * kPieces; ++i) {
    wmma::store_matrix_sync(pieces[warp][0], sums[i / kPieces][i % kPieces], 16,
                            wmma::mem_row_major);
    __syncwarp();  // The piece is complete.
    const int column = lane % 8 * 2;
    for (int row = lane / 8; row < 16; row += 4) {
      const int x = left + warp_left + i % kPieces * 16 + column;
      const int y = top + warp_top + i / kPieces * 16 + row;
      if (x >= width || y >= height) continue;
      const float* two = &pieces[warp][row][column];
      reinterpret_cast<half2&>(c[y * width + x]) = __floats2half2_rn(two[0], two[1]);
    }
    __syncwarp();  // It has been read.
  }
}

void wmma_gemm(const half* a, const half* b, half* c, int width, int height, int depth) {
  const dim3 grid((width + kTile - 1) / kTile, (height + kTile - 1) / kTile);
  multiply<<<grid, kThreads>>>(a, b, c, width, height, depth);
  CUDA_CHECK(cudaGetLastError());
}
