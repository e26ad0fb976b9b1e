// In each round of gossip, everybody's opinion becomes the mean of two from the round before: their
// own, and their friend's. At the end, `opinions` holds the last round. n and rounds are at
// least 1.
//
// The results are right, but each round is a launch. For full marks there is only one, made with
// cudaLaunchCooperativeKernel. It works on any card, and for more people than the card can hold
// threads. Many blocks still share the work.
#include "grid_barrier.hpp"

#include <cooperative_groups.h>

#include <course/check.hpp>

namespace cg = cooperative_groups;

constexpr int kThreads = 256;

// TODO: Make the kernel run all the rounds, with a grid of any size.
__global__ void gossip_kernel(const float* now, float* next, const int* friends, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n) next[i] = (now[i] + now[friends[i]]) / 2;
}

void gossip(float* opinions, float* spare, const int* friends, int n, int rounds) {
  // TODO: Launch it once, on no more blocks than can run at the same time.
  const int blocks = (n + kThreads - 1) / kThreads;
  for (int round = 0; round < rounds; ++round) {
    const float* now = round % 2 == 0 ? opinions : spare;
    float* next = round % 2 == 0 ? spare : opinions;
    gossip_kernel<<<blocks, kThreads>>>(now, next, friends, n);
  }
  CUDA_CHECK(cudaGetLastError());
  if (rounds % 2 == 1) {
    CUDA_CHECK(cudaMemcpy(opinions, spare, n * sizeof(float), cudaMemcpyDeviceToDevice));
  }
}
