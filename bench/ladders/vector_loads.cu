// Chapter 9: adding two arrays. The peer is CUB's transform.
#ifndef BENCH_ESTIMATES
#include <cub/device/device_transform.cuh>
#endif

#include "checked_array.cuh"
#include "vector_loads.hpp"

namespace {

constexpr int kCount = 1 << 28;

struct Plus {
  __host__ __device__ float operator()(float a, float b) const { return a + b; }
};

__global__ void narrow_kernel(const float* a, const float* b, float* sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

void vector_loads() {
  std::vector<float> expected = bench::scrambled<float>(kCount, 1000, 1);
  const std::vector<float> second = bench::scrambled<float>(kCount, 1000, 2);
  const bench::CheckedArray<float> a(expected);
  const bench::CheckedArray<float> b(second);
  const bench::CheckedArray<float> sum(kCount);
  for (int i = 0; i < kCount; ++i) expected[i] += second[i];

  bench::Problem problem;
  problem.name = "vector_loads";
  problem.description = "The sum of two arrays of 2^28 floats";
  problem.work = 3.0 * sum.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  sum.judge(problem, expected);
  const auto transform = [&] {
    BENCH_LIBRARY(CUDA_CHECK(cub::DeviceTransform::Transform(
        cuda::std::make_tuple(a.data(), b.data()), sum.data(), kCount, Plus{})));
  };
  const auto narrow = [&] {
    narrow_kernel<<<kCount / 256, 256>>>(a.data(), b.data(), sum.data(), kCount);
  };
  bench::measure(problem, {"cub::DeviceTransform", transform},
                 {{"one float for each thread", narrow},
                  {"vector_loads", [&] { add_wide(a.data(), b.data(), sum.data(), kCount); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(vector_loads);

}  // namespace
