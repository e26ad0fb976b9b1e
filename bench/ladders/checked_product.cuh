// What the ladders of chapters 24 and 25 share: random square matrices, their product in double
// precision, and cuBLAS as the peer.
#pragma once

#include <cublas_v2.h>

#include <course/check.hpp>
#include <string>
#include <vector>

#include "../harness.hpp"
#include "check_cublas.cuh"
#include "checked_array.cuh"

namespace bench {

// From -1 to 1, with all their bits in use. A card draws less power on zeros and small whole
// numbers, and would then run at a higher clock than it does on real data.
template <typename T>
__global__ void fill_randomly(T* cells, unsigned key) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned bits = i + key * 0x9e3779b9;
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
  cells[i] = static_cast<T>(static_cast<float>(bits) * 0x1p-31f - 1);
}

template <typename T>
__global__ void multiply_exactly(const T* a, const T* b, T* bt, double* c, int side) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int x = i % side;
  const int y = i / side;
  double sum = 0;
  for (int k = 0; k < side; ++k) {
    sum += double{static_cast<float>(a[y * side + k])} * static_cast<float>(b[k * side + x]);
  }
  c[i] = sum;
  bt[x * side + y] = b[i];
}

template <typename T>
__global__ void count_wrong(const T* c, const double* expected, double drift, double rounding,
                            unsigned* wrong) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const double error = fabs(static_cast<float>(c[i]) - expected[i]);
  if (!(error <= drift + rounding * fabs(expected[i]))) atomicAdd(wrong, 1);
}

/// The matrices of one product. `side` is a multiple of 16.
template <typename T>
struct CheckedProduct {
  explicit CheckedProduct(int length) : side(length) {
    fill_randomly<<<cells / 256, 256>>>(a.data(), seed());
    fill_randomly<<<cells / 256, 256>>>(b.data(), seed() + 1);
    multiply_exactly<<<cells / 256, 256>>>(a.data(), b.data(), bt.data(), expected.data(), side);
    CUDA_CHECK(cudaGetLastError());
  }

  /// Times `steps` beside cuBLAS, which is given `bt` if `is_transposed`, and sums in floats.
  /// A cell may be off by `drift`, and by the share `rounding` of its value.
  void race(Problem problem, cudaDataType type, bool is_transposed, double drift, double rounding,
            const std::vector<Contender>& steps) const {
    const CheckedArray<unsigned> wrong(1);
    problem.work = 2.0 * cells * side;
    problem.unit = "GFLOP/s";
    problem.poison = [&] { c.poison(); };
    problem.fault = [&] {
      CUDA_CHECK(cudaMemset(wrong.data(), 0, wrong.bytes()));
      count_wrong<<<cells / 256, 256>>>(c.data(), expected.data(), drift, rounding, wrong.data());
      return wrong.fault({0}).empty() ? "" : "the product differs from the one in double precision";
    };
    cublasHandle_t handle = nullptr;
    check_cublas(cublasCreate(&handle));
    const auto with_cublas = [&] {
      const float alpha = 1;
      const float beta = 0;
      check_cublas(cublasGemmEx(handle, is_transposed ? CUBLAS_OP_T : CUBLAS_OP_N, CUBLAS_OP_N,
                                side, side, side, &alpha, (is_transposed ? bt : b).data(), type,
                                side, a.data(), type, side, &beta, c.data(), type, side,
                                CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    };
    measure(problem, {"cublasGemmEx", with_cublas}, steps);
    check_cublas(cublasDestroy(handle));
  }

  int side;
  size_t cells = static_cast<size_t>(side) * side;
  CheckedArray<T> a{cells}, b{cells}, bt{cells}, c{cells};
  CheckedArray<double> expected{cells};
};

}  // namespace bench
