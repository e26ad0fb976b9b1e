// Chapter 23: one matrix times one vector, with the same weights in three formats. The peer is
// cuBLAS on halves.
#include "int4_gemv.hpp"

#include <cublas_v2.h>

#include "check_cublas.cuh"
#include "on_device.cuh"

namespace {

constexpr int kRows = 32768;
constexpr int kColumns = 16384;
constexpr int kCount = kRows * kColumns;

__device__ float weight_of(PackedMatrix matrix, int i) {
  const int bits = matrix.words[i / 8] >> (i % 4 * 8 + i % 8 / 4 * 4) & 15;
  return __half2float(matrix.scales[i / 32]) * ((bits ^ 8) - 8);
}

__global__ void unpack(PackedMatrix matrix, half* halves, float* floats) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  floats[i] = weight_of(matrix, i);
  halves[i] = __float2half(floats[i]);
}

__global__ void one_by_one(PackedMatrix matrix, const signed char* x, float* y) {
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int c = threadIdx.x; c < kColumns; c += 32)
    sum += weight_of(matrix, row * kColumns + c) * x[c];
  for (int bit = 16; bit > 0; bit /= 2) sum += __shfl_xor_sync(0xffffffff, sum, bit);
  if (threadIdx.x == 0) y[row] = sum;
}

void gemv() {
  // Whole numbers throughout, so small that every sum is exact.
  const bench::CheckedArray<unsigned char> bytes(kCount / 2);
  const bench::CheckedArray<half> scales(kCount / 32);
  const bench::CheckedArray<signed char> x(kColumns);
  const bench::CheckedArray<half> half_x(kColumns);
  const bench::CheckedArray<float> float_x(kColumns);
  bench::scramble_on_device(bytes, 0, 255, 1);
  bench::scramble_on_device(scales, 1, 3, 2);
  bench::scramble_on_device(x, -40, 40, 3);
  bench::scramble_on_device(half_x, -40, 40, 3);
  bench::scramble_on_device(float_x, -40, 40, 3);
  const PackedMatrix matrix{reinterpret_cast<unsigned*>(bytes.data()), scales.data(), kRows,
                            kColumns};
  const bench::CheckedArray<half> halves(kCount);
  const bench::CheckedArray<float> floats(kCount);
  unpack<<<kCount / 256, 256>>>(matrix, halves.data(), floats.data());
  const bench::CheckedArray<float> expected(kRows);
  const bench::CheckedArray<float> y(kRows);
  const auto plain = [&](float* to) {
    one_by_one<<<kRows / 4, dim3(32, 4)>>>(matrix, x.data(), to);
  };
  plain(expected.data());
  cublasHandle_t handle = nullptr;
  check_cublas(cublasCreate(&handle));

  bench::Problem problem;
  problem.name = "int4_gemv";
  problem.description = "A matrix of 32768 x 16384 weights times a vector";
  problem.work = kCount;
  problem.unit = "Gweight/s";
  problem.poison = [&] { y.poison(); };
  problem.fault = [&] { return bench::fault_on_device(y.data(), expected.data(), kRows); };
  const float one = 1;
  const float zero = 0;
  const auto on_halves = [&] {
    check_cublas(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, kRows, 1, kColumns, &one,
                              halves.data(), CUDA_R_16F, kColumns, half_x.data(), CUDA_R_16F,
                              kColumns, &zero, y.data(), CUDA_R_32F, kRows, CUBLAS_COMPUTE_32F,
                              CUBLAS_GEMM_DEFAULT));
  };
  const auto on_floats = [&] {
    check_cublas(cublasSgemv(handle, CUBLAS_OP_T, kColumns, kRows, &one, floats.data(), kColumns,
                             float_x.data(), 1, &zero, y.data(), 1));
  };
  bench::measure(problem, {"cuBLAS, on halves", on_halves},
                 {{"cuBLAS, on floats", on_floats},
                  {"4 bits, loaded one by one", [&] { plain(y.data()); }},
                  {"int4_gemv", [&] { int4_gemv(matrix, x.data(), 1, y.data()); }}});
  check_cublas(cublasDestroy(handle));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(gemv);

}  // namespace
