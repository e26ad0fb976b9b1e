// Chapter 24: the matrix product in halves, with sums in floats.
#include <cublas_v2.h>

#include "checked_product.cuh"
#include "mma_ldmatrix.hpp"
#include "wmma_gemm.hpp"

namespace {

constexpr int kSide = 4096;

void products() {
  const bench::CheckedProduct<half> matrices(kSide);
  const half* const a = matrices.a.data();
  const half* const b = matrices.b.data();
  half* const c = matrices.c.data();
  bench::Problem problem;
  problem.name = "gemm_half";
  problem.description = "The product of two matrices of 4096 x 4096 halves, with sums in floats";
  // Sums stay below 256, and each of the kSide / 16 steps may drop their last bit, of 2^-16.
  matrices.race(problem, CUDA_R_16F, false, kSide * 0x1p-20, 0x1p-11,
                {{"wmma_gemm", [&] { wmma_gemm(a, b, c, kSide, kSide, kSide); }},
                 {"mma_ldmatrix", [&] { mma_ldmatrix(a, b, c, kSide, kSide, kSide); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(products);

}  // namespace
