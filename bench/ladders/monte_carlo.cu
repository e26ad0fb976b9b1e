// Chapter 21: random trials, and what it costs to start a generator.
#include "monte_carlo.hpp"

#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>
#include <cstdlib>

#include "checked_array.cuh"

namespace {

constexpr int kTrials = 1 << 26;
constexpr float kPatience = 0.25f;
constexpr int kThreads = 256;
constexpr int kBlocks = 1024;
constexpr int kGrid = kBlocks * kThreads;

void check_curand(curandStatus_t status) {
  if (status == CURAND_STATUS_SUCCESS) return;
  std::fprintf(stderr, "cuRAND failed with status %d\n", status);
  std::exit(EXIT_FAILURE);
}

__device__ void add_up(int met, int* meetings) {
  for (int apart = 16; apart > 0; apart /= 2) met += __shfl_down_sync(0xffffffff, met, apart);
  if (threadIdx.x % 32 == 0) atomicAdd(meetings, met);
}

template <typename State, bool kForEachTrial>
__global__ void with_states(unsigned seed, int* meetings) {
  State state;
  int met = 0;
  for (int trial = blockIdx.x * kThreads + threadIdx.x; trial < kTrials; trial += kGrid) {
    if (kForEachTrial || trial < kGrid) curand_init(seed, trial, 0, &state);
    const float first = curand_uniform(&state);
    met += fabsf(first - curand_uniform(&state)) < kPatience;
  }
  add_up(met, meetings);
}

__global__ void from_array(const float2* times, int* meetings) {
  int met = 0;
  for (int trial = blockIdx.x * kThreads + threadIdx.x; trial < kTrials; trial += kGrid) {
    const float2 both = times[trial];
    met += fabsf(both.x - both.y) < kPatience;
  }
  add_up(met, meetings);
}

void trials() {
  constexpr double kChance = kPatience * (2 - kPatience);
  const std::vector<int> expected = {static_cast<int>(kTrials * kChance)};
  const bench::CheckedArray<int> result(1);
  const bench::CheckedArray<float> times(2 * kTrials);
  int* const meetings = result.data();
  curandGenerator_t generator = nullptr;
  check_curand(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  check_curand(curandSetPseudoRandomGeneratorSeed(generator, bench::seed()));

  bench::Problem problem;
  problem.name = "monte_carlo";
  problem.description = "2^26 trials of two random numbers each";
  problem.work = kTrials;
  problem.unit = "Gtrials/s";
  result.judge(problem, expected, 6 * std::sqrt(kTrials * kChance * (1 - kChance)));

  const auto launching = [&](void (*kernel)(unsigned, int*)) {
    return [=] {
      CUDA_CHECK(cudaMemset(meetings, 0, sizeof(int)));
      kernel<<<kBlocks, kThreads>>>(bench::seed(), meetings);
    };
  };
  const auto through_memory = [&] {
    CUDA_CHECK(cudaMemset(meetings, 0, sizeof(int)));
    check_curand(curandGenerateUniform(generator, times.data(), 2 * kTrials));
    from_array<<<kBlocks, kThreads>>>(reinterpret_cast<const float2*>(times.data()), meetings);
  };
  bench::measure(
      problem, {"through an array", through_memory},
      {{"XORWOW, started for each trial", launching(with_states<curandState, true>)},
       {"XORWOW, started once a thread", launching(with_states<curandState, false>)},
       {"Philox, started for each trial", launching(with_states<curandStatePhilox4_32_10_t, true>)},
       {"monte_carlo", [&] { count_meetings(bench::seed(), kPatience, 1, kTrials, meetings); }}});
  check_curand(curandDestroyGenerator(generator));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(trials);

}  // namespace
