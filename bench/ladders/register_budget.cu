// Chapter 16: three ways to fit two blocks on a multiprocessor, against a kernel that fits one.
#include "register_budget.hpp"

#include "checked_array.cuh"

namespace {

constexpr int kRecordings = 1 << 12;
// They repeat, so that the reference is quick.
constexpr int kDifferent = 16;

template <int kBlocks>
__global__ void __launch_bounds__(kThreads, kBlocks)
    keep_all(const float* in, float* out, Filter filter) {
  in += blockIdx.x * kSamples * kThreads + threadIdx.x;
  out += blockIdx.x * kResults * kThreads + threadIdx.x;
  float samples[kSamples];
#pragma unroll
  for (int t = 0; t < kSamples; ++t) samples[t] = in[t * kThreads];
#pragma unroll
  for (int t = 0; t < kResults; ++t) {
    float sum = 0;
#pragma unroll
    for (int k = 0; k < kTaps; ++k) sum += filter.weights[k] * samples[t + k];
    out[t * kThreads] = sum;
  }
}

__global__ void __launch_bounds__(kThreads, 2)
    keep_none(const float* in, float* out, Filter filter) {
  in += blockIdx.x * kSamples * kThreads + threadIdx.x;
  out += blockIdx.x * kResults * kThreads + threadIdx.x;
#pragma unroll 1
  for (int t = 0; t < kResults; ++t) {
    float sum = 0;
#pragma unroll
    for (int k = 0; k < kTaps; ++k) sum += filter.weights[k] * in[(t + k) * kThreads];
    out[t * kThreads] = sum;
  }
}

std::vector<float> repeated(const std::vector<float>& part) {
  std::vector<float> whole;
  whole.reserve(part.size() * (kRecordings / kDifferent));
  for (int i = 0; i < kRecordings / kDifferent; ++i) {
    whole.insert(whole.end(), part.begin(), part.end());
  }
  return whole;
}

void register_budget() {
  Filter filter = {};
  const auto weights = bench::scrambled<float>(kTaps, 9, 0);
  for (int k = 0; k < kTaps; ++k) filter.weights[k] = weights[k];
  const auto samples = bench::scrambled<float>(kDifferent * kSamples * kThreads, 999, 1);
  std::vector<float> sums(kDifferent * kResults * kThreads);
  for (size_t i = 0; i < sums.size(); ++i) {
    const size_t first = i + i / (kResults * kThreads) * (kSamples - kResults) * kThreads;
    for (int k = 0; k < kTaps; ++k) sums[i] += weights[k] * samples[first + k * kThreads];
  }
  const std::vector<float> expected = repeated(sums);
  const bench::CheckedArray<float> in(repeated(samples)), out(expected.size());

  bench::Problem problem;
  problem.name = "register_budget";
  problem.description =
      "A filter of 32 taps over 2^21 channels of 96 samples (registers in brackets)";
  problem.work = in.bytes() + out.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  out.judge(problem, expected);

  const auto contender = [&](const std::string& name, FilterKernel kernel) {
    cudaFuncAttributes needs = {};
    CUDA_CHECK(cudaFuncGetAttributes(&needs, kernel));
    return bench::Contender{name + " (" + std::to_string(needs.numRegs) + ")", [&, kernel] {
                              kernel<<<kRecordings, kThreads>>>(in.data(), out.data(), filter);
                            }};
  };
  bench::measure(problem, contender("one block fits", keep_all<1>),
                 {contender("loads again for each tap", keep_none),
                  contender("bounds alone, spilling", keep_all<2>),
                  contender("register_budget", filter_kernel())});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(register_budget);

}  // namespace
