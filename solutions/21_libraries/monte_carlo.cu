#include "monte_carlo.hpp"

#include <curand_kernel.h>

#include <algorithm>
#include <course/check.hpp>

constexpr int kThreads = 128;
constexpr int kTrialsPerBlock = 64 * kThreads;
constexpr int kMostBlocks = 4096;

__global__ void run_trials(unsigned long long seed, float patience, int trials, int* meetings) {
  const int experiment = blockIdx.y;
  const int t = blockIdx.x * kThreads + threadIdx.x;
  const int threads = gridDim.x * kThreads;
  const unsigned long long stream = 1ULL * experiment * threads + t;
  curandStatePhilox4_32_10_t state;
  curand_init(seed, stream, 0, &state);

  // Philox makes four numbers at a time, which is enough for two trials.
  int met = 0;
  for (int trial = 2 * t; trial < trials; trial += 2 * threads) {
    const float4 times = curand_uniform4(&state);
    met += fabsf(times.x - times.y) < patience;
    if (trial + 1 < trials) met += fabsf(times.z - times.w) < patience;
  }
  // Whole numbers give the same sum in any order, so the atomics do not spoil repeatability.
  for (int apart = 16; apart > 0; apart /= 2) met += __shfl_down_sync(0xffffffff, met, apart);
  if (threadIdx.x % 32 == 0) atomicAdd(&meetings[experiment], met);
}

void count_meetings(unsigned long long seed, float patience, int experiments, int trials,
                    int* meetings) {
  CUDA_CHECK(cudaMemset(meetings, 0, experiments * sizeof(int)));
  // The grid decides which numbers a trial gets, so it depends on the arguments and not the card.
  const dim3 grid(std::min(trials / kTrialsPerBlock + 1, kMostBlocks), experiments);
  run_trials<<<grid, kThreads>>>(seed, patience, trials, meetings);
  CUDA_CHECK(cudaGetLastError());
}
