// Chapter 11: the steps of the reduction, against CUB. The long array measures bandwidth. The short
// one fits in the L2 cache, and measures mostly the cost of launching.
#include <course/check.hpp>
#ifndef BENCH_ESTIMATES
#include <cub/device/device_reduce.cuh>
#endif

#include "../harness.hpp"
#include "reduce_add_on_load.hpp"
#include "reduce_interleaved.hpp"
#include "reduce_last_warp.hpp"
#include "reduce_many_per_thread.hpp"
#include "reduce_no_divergence.hpp"
#include "reduce_one_launch.hpp"
#include "reduce_sequential.hpp"
#include "reduce_shuffle.hpp"
#include "reduce_unrolled.hpp"

namespace {

constexpr int kThreads = 256;

// Odd numbers from -15 to 15. They mostly cancel, so a float holds every partial sum exactly.
__host__ __device__ int value_of(int i, unsigned seed) {
  unsigned bits = (i + seed) * 2654435761U;
  bits = (bits ^ (bits >> 15)) * 2246822519U;
  bits = (bits ^ (bits >> 13)) * 3266489917U;
  return 2 * static_cast<int>(bits >> 28) - 15;
}

__global__ void fill_kernel(float* values, unsigned seed) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = static_cast<float>(value_of(i, seed));
}

void measure_sums(const std::string& name, int exponent) {
  const int n = 1 << exponent;
  long long expected = 0;
  const unsigned seed = bench::seed();
  for (int i = 0; i < n; ++i) expected += value_of(i, seed);
  const size_t sums_bytes = n / kThreads * sizeof(float);
  float* values = nullptr;
  float* sums = nullptr;
  float* spare = nullptr;
  CUDA_CHECK(cudaMalloc(&values, n * sizeof(float)));
  CUDA_CHECK(cudaMalloc(&sums, sums_bytes));
  CUDA_CHECK(cudaMalloc(&spare, sums_bytes));
  fill_kernel<<<n / kThreads, kThreads>>>(values, bench::seed());
  CUDA_CHECK(cudaGetLastError());
  unsigned* finished = nullptr;
  CUDA_CHECK(cudaMalloc(&finished, sizeof(unsigned)));
  CUDA_CHECK(cudaMemset(finished, 0, sizeof(unsigned)));
  void* cub_scratch = nullptr;
  size_t cub_bytes = 0;
  BENCH_LIBRARY(CUDA_CHECK(cub::DeviceReduce::Sum(cub_scratch, cub_bytes, values, sums, n)));
  CUDA_CHECK(cudaMalloc(&cub_scratch, cub_bytes));
  const float* total = sums;

  bench::Problem problem;
  problem.name = name;
  problem.description = "The sum of 2^" + std::to_string(exponent) +
                        " floats, all passes, in blocks of " + std::to_string(kThreads);
  problem.work = 1.0 * n * sizeof(float);
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] {
    CUDA_CHECK(cudaMemset(sums, 0x55, sums_bytes));
    CUDA_CHECK(cudaMemset(spare, 0x55, sums_bytes));
  };
  problem.fault = [&]() -> std::string {
    float actual = 0;
    CUDA_CHECK(cudaMemcpy(&actual, total, sizeof(float), cudaMemcpyDeviceToHost));
    if (actual == static_cast<float>(expected)) return "";
    return "the sum is " + std::to_string(actual) + ", not " + std::to_string(expected);
  };

  const auto peer = [&] {
    BENCH_LIBRARY(CUDA_CHECK(cub::DeviceReduce::Sum(cub_scratch, cub_bytes, values, sums, n)));
    total = sums;
  };
  const auto passes_of = [&](ReductionPass pass) {
    return [&, pass] { total = sum_in_passes(pass, values, n, kThreads, sums, spare); };
  };
  const auto one_launch = [&] {
    reduce_one_launch(values, n, sums, spare, finished);
    total = sums;
  };
  bench::measure(problem, {"cub::DeviceReduce", peer},
                 {{"1 reduce_interleaved", passes_of(reduce_interleaved)},
                  {"2 reduce_no_divergence", passes_of(reduce_no_divergence)},
                  {"3 reduce_sequential", passes_of(reduce_sequential)},
                  {"4 reduce_add_on_load", passes_of(reduce_add_on_load)},
                  {"5 reduce_last_warp", passes_of(reduce_last_warp)},
                  {"6 reduce_unrolled", passes_of(reduce_unrolled)},
                  {"7 reduce_many_per_thread", passes_of(reduce_many_per_thread)},
                  {"8 reduce_shuffle", passes_of(reduce_shuffle)},
                  {"reduce_one_launch", one_launch}});
  CUDA_CHECK(cudaFree(finished));
  CUDA_CHECK(cudaFree(cub_scratch));
  CUDA_CHECK(cudaFree(values));
  CUDA_CHECK(cudaFree(sums));
  CUDA_CHECK(cudaFree(spare));
}

void reduction() {
  measure_sums("reduction", 28);
  measure_sums("reduction_short", 22);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(reduction);

}  // namespace
