// Chapter 23: a dot product of halves. The peer is cuBLAS, on the same numbers as floats.
#include "mixed_precision_dot.hpp"

#include <cublas_v2.h>

#include "check_cublas.cuh"
#include "on_device.cuh"

namespace {

constexpr int kCount = 1 << 28;

__global__ void reference(const float* a, const float* b, double* total) {
  double sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < kCount; i += gridDim.x * blockDim.x) {
    sum += a[i] * b[i];
  }
  atomicAdd(total, sum);
}

void dot() {
  const bench::CheckedArray<half> a(kCount);
  const bench::CheckedArray<half> b(kCount);
  const bench::CheckedArray<float> wide_a(kCount);
  const bench::CheckedArray<float> wide_b(kCount);
  bench::scramble_on_device(a, 0, 8, 1);
  bench::scramble_on_device(wide_a, 0, 8, 1);
  bench::scramble_on_device(b, 0, 8, 2);
  bench::scramble_on_device(wide_b, 0, 8, 2);
  const bench::CheckedArray<double> expected(std::vector<double>{0});
  reference<<<1024, 256>>>(wide_a.data(), wide_b.data(), expected.data());
  const bench::CheckedArray<float> result(1);
  cublasHandle_t handle = nullptr;
  check_cublas(cublasCreate(&handle));
  check_cublas(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));

  bench::Problem problem;
  problem.name = "mixed_precision_dot";
  problem.description = "The dot product of two arrays of 2^28 numbers";
  problem.work = kCount;
  problem.unit = "Gterm/s";
  problem.poison = [&] { result.poison(); };
  // The task's tolerance, for products whose mean is 16.
  problem.fault = [&] {
    return bench::fault_on_device(result.data(), expected.data(), 1, 0x1p-16 * 16 * kCount);
  };
  const auto library = [&] {
    check_cublas(cublasSdot(handle, kCount, wide_a.data(), 1, wide_b.data(), 1, result.data()));
  };
  const auto narrow = [&] { mixed_precision_dot(a.data(), b.data(), result.data(), kCount); };
  bench::measure(problem, {"cublasSdot, on floats", library}, {{"mixed_precision_dot", narrow}});
  check_cublas(cublasDestroy(handle));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(dot);

}  // namespace
