// Chapter 21: a track's length and its longest step. The work is one read of each coordinate.
// Thrust allocates and waits inside its calls, so here those costs are timed too.
#include "thrust_pipeline.hpp"

#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

#include <algorithm>
#include <cub/device/device_reduce.cuh>

#include "checked_array.cuh"

namespace {

constexpr int kSteps = 1 << 27;

struct Length {
  __host__ __device__ float operator()(float dx, float dy) const {
    return sqrtf(dx * dx + dy * dy);
  }
};

struct StepAt {
  const float* x;
  const float* y;
  __host__ __device__ Steps operator()(int i) const {
    const float length = Length{}(x[i + 1] - x[i], y[i + 1] - y[i]);
    return {length, length};
  }
};

struct Both {
  __host__ __device__ Steps operator()(Steps one, Steps other) const {
    return {one.total + other.total, fmaxf(one.longest, other.longest)};
  }
};

struct Arrays {
  thrust::device_vector<float> dx = thrust::device_vector<float>(kSteps);
  thrust::device_vector<float> dy = thrust::device_vector<float>(kSteps);
  thrust::device_vector<float> lengths = thrust::device_vector<float>(kSteps);

  Steps measure(const float* x, const float* y) {
    const cuda::std::minus<float> minus;
    thrust::transform(thrust::device, x + 1, x + 1 + kSteps, x, dx.begin(), minus);
    thrust::transform(thrust::device, y + 1, y + 1 + kSteps, y, dy.begin(), minus);
    thrust::transform(dx.begin(), dx.end(), dy.begin(), lengths.begin(), Length{});
    return {thrust::reduce(lengths.begin(), lengths.end()),
            thrust::reduce(lengths.begin(), lengths.end(), 0.0f, cuda::maximum<float>())};
  }
};

void tracks() {
  std::vector<float> host_x = bench::scrambled<float>(kSteps + 1, 100, 1);
  const std::vector<float> host_y = bench::scrambled<float>(kSteps + 1, 100, 2);
  host_x[bench::seed() % kSteps] = 1000;
  double total = 0;
  float longest = 0;
  for (int i = 0; i < kSteps; ++i) {
    const float length = StepAt{host_x.data(), host_y.data()}(i).total;
    total += length;
    longest = std::max(longest, length);
  }
  const bench::CheckedArray<float> x(host_x);
  const bench::CheckedArray<float> y(host_y);
  Steps result = {};

  bench::Problem problem;
  problem.name = "thrust_pipeline";
  problem.description = "The total and the longest of a track's 2^27 steps";
  problem.work = 2.0 * x.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] { result = {}; };
  problem.fault = [&] {
    const bool is_right =
        std::abs(result.total / total - 1) < 2e-5 && std::abs(result.longest / longest - 1) < 1e-6;
    return is_right ? "" : "the result differs from the CPU's";
  };

  const bench::CheckedArray<Steps> on_device(1);
  size_t bytes = 0;
  const auto reduce = [&](void* memory) {
    CUDA_CHECK(cub::DeviceReduce::TransformReduce(memory, bytes, thrust::counting_iterator<int>(0),
                                                  on_device.data(), kSteps, Both{},
                                                  StepAt{x.data(), y.data()}, Steps{}));
  };
  reduce(nullptr);
  const bench::CheckedArray<char> scratch(bytes);
  const auto with_cub = [&] {
    reduce(scratch.data());
    CUDA_CHECK(cudaMemcpy(&result, on_device.data(), sizeof result, cudaMemcpyDeviceToHost));
  };
  Arrays kept;
  bench::measure(
      problem, {"CUB, its scratch kept", with_cub},
      {{"five calls, three new vectors", [&] { result = Arrays().measure(x.data(), y.data()); }},
       {"five calls, the vectors kept", [&] { result = kept.measure(x.data(), y.data()); }},
       {"thrust_pipeline: one call",
        [&] { result = measure_track(x.data(), y.data(), kSteps + 1); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(tracks);

}  // namespace
