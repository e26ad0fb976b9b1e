// Chapter 25: the matrix product in bfloat16, with sums in floats.
#include <cublas_v2.h>

#include "checked_product.cuh"
#include "specialised_warps.hpp"
#include "wgmma_gemm.hpp"

namespace {

void products() {
  int multiprocessors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  for (const int side : {4096, 8192}) {
    const bench::CheckedProduct<__nv_bfloat16> matrices(side);
    const __nv_bfloat16* const a = matrices.a.data();
    const __nv_bfloat16* const bt = matrices.bt.data();
    __nv_bfloat16* const c = matrices.c.data();
    const std::string length = std::to_string(side);
    bench::Problem problem;
    problem.name = "gemm_bfloat16_" + length;
    problem.description = "The product of two matrices of " + length + " x " + length +
                          " bfloat16s, with sums in floats";
    // Sums stay below 256, and each of the side / 16 steps may drop their last bit, of 2^-16.
    matrices.race(problem, CUDA_R_16BF, true, side * 0x1p-20, 0x1p-8,
                  {{"wgmma_gemm", [&] { wgmma_gemm(a, bt, c, side, side, side); }},
                   {"specialised_warps",
                    [&] { specialised_warps(a, bt, c, side, side, side, multiprocessors); }}});
  }
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(products);

}  // namespace
