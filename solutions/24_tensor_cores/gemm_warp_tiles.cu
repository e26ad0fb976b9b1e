#include "gemm_warp_tiles.hpp"

#include <course/check.hpp>

constexpr int kTile = 128;  // A block computes kTile x kTile cells of c,
constexpr int kWarpRows = 32;
constexpr int kWarpColumns = 64;  // a warp kWarpRows x kWarpColumns,
constexpr int kPatch = 8;         // and a lane a square of 4 x 4 in each quarter of that.
constexpr int kTerms = 16;
constexpr int kThreads = 256;

__device__ float4& four_at(float& first) { return reinterpret_cast<float4&>(first); }

__device__ float4 load_four(const float* matrix, int columns, int rows, int x, int y) {
  if (x >= columns || y >= rows) return make_float4(0, 0, 0, 0);
  return *reinterpret_cast<const float4*>(matrix + y * columns + x);
}

__global__ void __launch_bounds__(kThreads, 2)
    multiply(const float* __restrict__ a, const float* __restrict__ b, float* c, int width,
             int height, int depth) {
  alignas(16) __shared__ float a_strip[kTerms][kTile + 4];  // Transposed.
  alignas(16) __shared__ float b_strip[kTerms][kTile];
  const int left = blockIdx.x * kTile;
  const int top = blockIdx.y * kTile;
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  // Lanes 2i and 2i + 1 share their columns, and lanes two apart share their rows.
  const int across = lane / 2 % 8;
  const int down = lane / 16 * 2 + lane % 2;
  const int column = warp % 2 * kWarpColumns + 4 * across;
  const int row = warp / 2 * kWarpRows + 4 * down;

  float sums[kPatch][kPatch] = {};
  for (int start = 0; start < depth; start += kTerms) {
#pragma unroll
    for (int first = 0; first < kTile * kTerms / 4; first += kThreads) {
      const int i = first + threadIdx.x;
      const int y = i / (kTerms / 4);
      const int k = i % (kTerms / 4) * 4;
      const float4 four = load_four(a, depth, height, start + k, top + y);
      a_strip[k][y] = four.x;
      a_strip[k + 1][y] = four.y;
      a_strip[k + 2][y] = four.z;
      a_strip[k + 3][y] = four.w;
      const int x = i % (kTile / 4) * 4;
      const int term = i / (kTile / 4);
      four_at(b_strip[term][x]) = load_four(b, width, depth, left + x, start + term);
    }
    __syncthreads();  // The strips are complete.

#pragma unroll
    for (int k = 0; k < kTerms; ++k) {
      alignas(16) float from_a[kPatch];
      alignas(16) float from_b[kPatch];
      four_at(from_a[0]) = four_at(a_strip[k][row]);
      four_at(from_a[4]) = four_at(a_strip[k][row + kWarpRows / 2]);
      four_at(from_b[0]) = four_at(b_strip[k][column]);
      four_at(from_b[4]) = four_at(b_strip[k][column + kWarpColumns / 2]);
#pragma unroll
      for (int j = 0; j < kPatch; ++j) {
#pragma unroll
        for (int i = 0; i < kPatch; ++i) sums[i][j] += from_a[i] * from_b[j];
      }
    }
    __syncthreads();  // Everyone has finished with them.
  }

#pragma unroll
  for (int i = 0; i < kPatch; ++i) {
#pragma unroll
    for (int j = 0; j < kPatch; ++j) {
      const int x = left + column + j / 4 * (kWarpColumns / 2) + j % 4;
      const int y = top + row + i / 4 * (kWarpRows / 2) + i % 4;
      if (x < width && y < height) c[y * width + x] = sums[i][j];
    }
  }
}

void gemm_warp_tiles(const float* a, const float* b, float* c, int width, int height, int depth) {
  const dim3 grid((width + kTile - 1) / kTile, (height + kTile - 1) / kTile);
  multiply<<<grid, kThreads>>>(a, b, c, width, height, depth);
  CUDA_CHECK(cudaGetLastError());
}
