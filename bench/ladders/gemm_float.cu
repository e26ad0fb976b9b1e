// Chapter 24: from the tiled product to cuBLAS in single precision, with one idea in each step.
#include <cublas_v2.h>

#include "checked_product.cuh"
#include "gemm_async_pipeline.hpp"
#include "gemm_warp_tiles.hpp"
#include "matmul_register_tiles.hpp"
#include "matmul_tiled.hpp"

namespace {

constexpr int kSide = 4096;
constexpr int kTerms = 16;

// 16 x 16 threads in reading order. A patch is made of runs of kRun cells, each loaded as one.
template <int kPatch, int kRun>
__global__ void __launch_bounds__(256, 2)
    in_patches(const float* __restrict__ a, const float* __restrict__ b, float* c) {
  constexpr int kTile = 16 * kPatch;
  alignas(16) __shared__ float a_strip[kTerms][kTile + 4];
  alignas(16) __shared__ float b_strip[kTerms][kTile];
  const auto in_tile = [](int thread, int i) { return (i / kRun * 16 + thread) * kRun + i % kRun; };
  const int left = blockIdx.x * kTile;
  const int top = blockIdx.y * kTile;
  const int across = threadIdx.x % 16;
  const int down = threadIdx.x / 16;
  float sums[kPatch][kPatch] = {};
  for (int start = 0; start < kSide; start += kTerms) {
#pragma unroll
    for (int first = 0; first < kTile * kTerms / 4; first += 256) {
      const int i = first + threadIdx.x;
      const int y = i / (kTerms / 4);
      const int k = i % (kTerms / 4) * 4;
      const float4 four = *reinterpret_cast<const float4*>(a + (top + y) * kSide + start + k);
      a_strip[k][y] = four.x;
      a_strip[k + 1][y] = four.y;
      a_strip[k + 2][y] = four.z;
      a_strip[k + 3][y] = four.w;
      const int x = i % (kTile / 4) * 4;
      const int term = i / (kTile / 4);
      *reinterpret_cast<float4*>(&b_strip[term][x]) =
          *reinterpret_cast<const float4*>(b + (start + term) * kSide + left + x);
    }
    __syncthreads();
#pragma unroll
    for (int k = 0; k < kTerms; ++k) {
      struct alignas(4 * kRun) Run {
        float cells[kRun];
      };
      Run from_a[kPatch / kRun];
      Run from_b[kPatch / kRun];
#pragma unroll
      for (int i = 0; i < kPatch; i += kRun) {
        from_a[i / kRun] = *reinterpret_cast<const Run*>(&a_strip[k][in_tile(down, i)]);
        from_b[i / kRun] = *reinterpret_cast<const Run*>(&b_strip[k][in_tile(across, i)]);
      }
#pragma unroll
      for (int n = 0; n < kPatch * kPatch; ++n) {
        const int i = n % kPatch;
        const int j = n / kPatch;
        sums[i][j] += from_a[i / kRun].cells[i % kRun] * from_b[j / kRun].cells[j % kRun];
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int n = 0; n < kPatch * kPatch; ++n) {
    const int i = n / kPatch;
    const int j = n % kPatch;
    c[(top + in_tile(down, i)) * kSide + left + in_tile(across, j)] = sums[i][j];
  }
}

void products() {
  const bench::CheckedProduct<float> matrices(kSide);
  const float* const a = matrices.a.data();
  const float* const b = matrices.b.data();
  float* const c = matrices.c.data();
  const auto answer = [&](auto multiply) {
    return [=] { multiply(a, b, c, kSide, kSide, kSide); };
  };
  const auto kernel = [&](auto multiply, int tile) {
    return [=] { multiply<<<dim3(kSide / tile, kSide / tile), 256>>>(a, b, c); };
  };
  bench::Problem problem;
  problem.name = "gemm_float";
  problem.description = "The product of two matrices of 4096 x 4096 floats";
  problem.peak = bench::peak_arithmetic();
  // Sums stay below 256, so each addition is off by at most 2^-17, and the errors go both ways.
  // The margin is too small for a contender that rounds its inputs to TF32.
  matrices.race(problem, CUDA_R_32F, false, 0x1p-9, 0,
                {{"matmul_tiled", answer(matmul_tiled)},
                 {"patches of 4 x 4", kernel(in_patches<4, 1>, 64)},
                 {"patches of 8 x 8", kernel(in_patches<8, 1>, 128)},
                 {"and float4 from shared memory", kernel(in_patches<8, 4>, 128)},
                 {"gemm_warp_tiles", answer(gemm_warp_tiles)},
                 {"matmul_register_tiles", answer(matmul_register_tiles)},
                 {"gemm_async_pipeline", answer(gemm_async_pipeline)}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(products);

}  // namespace
