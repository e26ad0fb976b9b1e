// XORWOW, with a state for each 32 trials, and a shared counter for each block.
#include "monte_carlo.hpp"

#include <curand_kernel.h>

#include <course/check.hpp>

constexpr int kEach = 32;

__global__ void meet(unsigned long long seed, float patience, int trials, int* meetings) {
  __shared__ int in_block;
  if (threadIdx.x == 0) in_block = 0;
  __syncthreads();
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * kEach;
  if (first < trials) {
    curandState state;
    curand_init(seed, 1ULL * (first / kEach) * gridDim.y + blockIdx.y, 0, &state);
    int own = 0;
    for (int i = first; i < min(first + kEach, trials); ++i) {
      const float one = curand_uniform(&state);
      if (fabsf(one - curand_uniform(&state)) < patience) ++own;
    }
    atomicAdd(&in_block, own);
  }
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&meetings[blockIdx.y], in_block);
}

void count_meetings(unsigned long long seed, float patience, int experiments, int trials,
                    int* meetings) {
  CUDA_CHECK(cudaMemset(meetings, 0, experiments * sizeof(int)));
  meet<<<dim3(trials / (kEach * 64) + 1, experiments), 64>>>(seed, patience, trials, meetings);
  CUDA_CHECK(cudaGetLastError());
}
