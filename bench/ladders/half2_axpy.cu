// Chapter 23: y = a * x + y on halves. The peer is cuBLAS.
#include "half2_axpy.hpp"

#include <cublas_v2.h>

#include "check_cublas.cuh"
#include "on_device.cuh"

namespace {

constexpr int kCount = 1 << 28;
constexpr float kFactor = 3;

__global__ void reference(const half* x, const half* y, float* expected) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  expected[i] = kFactor * __half2float(x[i]) + __half2float(y[i]);
}

template <typename T>
__global__ void plain(T a, const T* x, T* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = a * x[i] + y[i];
}

void axpy() {
  // Whole numbers so small that a half holds every result.
  const bench::CheckedArray<half> x(kCount);
  const bench::CheckedArray<half> y(kCount);
  const bench::CheckedArray<float> expected(kCount);
  bench::scramble_on_device(x, -99, 99, 1);
  bench::scramble_on_device(y, -99, 99, 2);
  reference<<<kCount / 256, 256>>>(x.data(), y.data(), expected.data());
  cublasHandle_t handle = nullptr;
  check_cublas(cublasCreate(&handle));

  bench::Problem problem;
  problem.name = "half2_axpy";
  problem.description = "y = a * x + y on 2^28 halves";
  problem.work = 3.0 * x.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] { bench::scramble_on_device(y, -99, 99, 2); };
  problem.fault = [&] { return bench::fault_on_device(y.data(), expected.data(), kCount); };
  const half a = __float2half(kFactor);
  const auto library = [&] {
    check_cublas(cublasAxpyEx(handle, kCount, &kFactor, CUDA_R_32F, x.data(), CUDA_R_16F, 1,
                              y.data(), CUDA_R_16F, 1, CUDA_R_32F));
  };
  const auto singly = [&] { plain<<<kCount / 256, 256>>>(a, x.data(), y.data()); };
  const auto in_pairs = [&] {
    plain<<<kCount / 512, 256>>>(half2(a, a), reinterpret_cast<const half2*>(x.data()),
                                 reinterpret_cast<half2*>(y.data()));
  };
  bench::measure(problem, {"cublasAxpyEx", library},
                 {{"a half for each thread", singly},
                  {"a half2 for each thread", in_pairs},
                  {"half2_axpy: four half2", [&] { half2_axpy(a, x.data(), y.data(), kCount); }}});
  check_cublas(cublasDestroy(handle));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(axpy);

}  // namespace
