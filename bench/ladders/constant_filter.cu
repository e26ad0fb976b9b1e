// Chapter 9: a filter. The peer is the same kernel with its weights in global memory. The answer
// copies the weights on every call, so the peer does too.
#include "checked_array.cuh"
#include "constant_filter.hpp"

namespace {

constexpr int kSamples = 1 << 26;
constexpr int kTaps = 32;

__global__ void global_weights_kernel(const float* signal, float* filtered, int n,
                                      const float* weights, int taps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int k = 0; k < taps; ++k) sum += weights[k] * signal[i + k];
  filtered[i] = sum;
}

void constant_filter() {
  const std::vector<float> samples = bench::scrambled<float>(kSamples + kTaps - 1, 100, 1);
  const std::vector<float> weights = bench::scrambled<float>(kTaps, 100, 2);
  std::vector<float> expected(kSamples);
  for (int i = 0; bench::kChecksResults && i < kSamples; ++i) {
    float sum = 0;
    for (int k = 0; k < kTaps; ++k) sum += weights[k] * samples[i + k];
    expected[i] = sum;
  }
  const bench::CheckedArray<float> signal(samples);
  const bench::CheckedArray<float> device_weights(kTaps);
  const bench::CheckedArray<float> filtered(kSamples);

  bench::Problem problem;
  problem.name = "constant_filter";
  problem.description = "A filter of 32 weights over 2^26 samples, with the copy of the weights";
  problem.work = 2.0 * kTaps * kSamples;
  problem.unit = "GFLOP/s";
  problem.peak = bench::peak_arithmetic();
  filtered.judge(problem, expected);
  const auto from_global = [&] {
    CUDA_CHECK(cudaMemcpy(device_weights.data(), weights.data(), device_weights.bytes(),
                          cudaMemcpyHostToDevice));
    global_weights_kernel<<<kSamples / 256, 256>>>(signal.data(), filtered.data(), kSamples,
                                                   device_weights.data(), kTaps);
  };
  const auto from_constant = [&] {
    apply_filter(signal.data(), filtered.data(), kSamples, weights.data(), kTaps);
  };
  bench::measure(problem, {"weights in global memory", from_global},
                 {{"constant_filter", from_constant}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(constant_filter);

}  // namespace
