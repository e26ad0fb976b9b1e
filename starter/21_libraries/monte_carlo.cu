// In one trial, two friends each come at a random time from 0 to 1, and they meet if the times
// differ by less than `patience`. Run `experiments` experiments of `trials` trials each, and store
// each one's number of meetings in `meetings`, which is in device memory and may hold anything.
//
// All trials are independent, even those of calls with neighbouring seeds. The same arguments
// always give the same counts. There are up to 65535 experiments, and from 0 to 2^30 trials.
//
// For full marks several blocks share a long experiment, nothing is allocated, and 131072 trials
// take at most 8192 atomics.
#include "monte_carlo.hpp"

#include <curand_kernel.h>

#include <course/check.hpp>

__global__ void run_trials(unsigned long long seed, float patience, int trials, int* meetings) {
  // TODO: Give this thread random numbers that no other thread has.
  // TODO: Do its share of an experiment's trials, and add the meetings to that one's count.
}

void count_meetings(unsigned long long seed, float patience, int experiments, int trials,
                    int* meetings) {
  // TODO: Start the counts at 0, and launch enough threads.
  CUDA_CHECK(cudaGetLastError());
}
