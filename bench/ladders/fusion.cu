// Chapter 16: a training step in one launch, against three.
#include "checked_array.cuh"
#include "fuse_elementwise.hpp"

namespace {

constexpr int kCount = 1 << 26;
constexpr int kThreads = 256;
// With these, a step on small whole numbers is exact.
constexpr Settings kSettings = {0.25f, 0.5f, 0.125f};

__global__ void scale_and_add(float* out, float factor, const float* x, const float* y) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  out[i] = factor * x[i] + y[i];
}

void fusion() {
  // The weights, and then the velocities.
  const auto start = bench::scrambled<float>(2 * kCount, 99, 0);
  const auto slopes = bench::scrambled<float>(kCount, 99, 1);
  std::vector<float> expected(2 * kCount);
  for (int i = 0; i < kCount; ++i) {
    expected[kCount + i] =
        kSettings.momentum * start[kCount + i] + slopes[i] + kSettings.decay * start[i];
    expected[i] = start[i] - kSettings.rate * expected[kCount + i];
  }
  const bench::CheckedArray<float> saved(start), model(start.size());
  const bench::CheckedArray<float> gradients(slopes), pulls(kCount);
  float* weights = model.data();
  float* velocities = weights + kCount;

  bench::Problem problem;
  problem.name = "fusion";
  problem.description = "A training step on 2^26 weights, counted as 20 bytes each";
  problem.work = 20.0 * kCount;
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  model.judge(problem, expected);
  problem.poison = [&] {
    CUDA_CHECK(cudaMemcpy(weights, saved.data(), saved.bytes(), cudaMemcpyDeviceToDevice));
  };

  const auto unfused = [&] {
    constexpr int kBlocks = kCount / kThreads;
    scale_and_add<<<kBlocks, kThreads>>>(pulls.data(), kSettings.decay, weights, gradients.data());
    scale_and_add<<<kBlocks, kThreads>>>(velocities, kSettings.momentum, velocities, pulls.data());
    scale_and_add<<<kBlocks, kThreads>>>(weights, -kSettings.rate, velocities, weights);
  };
  const auto fused = [&] { descend(weights, velocities, gradients.data(), kCount, kSettings); };
  bench::measure(problem, {"three launches", unfused}, {{"fuse_elementwise", fused}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(fusion);

}  // namespace
