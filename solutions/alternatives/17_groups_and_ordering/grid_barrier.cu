// One block for each multiprocessor, which always fits. Each has its own stretch of people, and a
// round has two barriers, so that the opinions never change arrays.
#include "grid_barrier.hpp"

#include <cooperative_groups.h>

#include <course/check.hpp>

struct Town {
  float* opinions;
  float* spare;
  const int* friends;
  int n;
};

__global__ void talk(Town town, int rounds) {
  const int stretch = (town.n + gridDim.x - 1) / gridDim.x;
  const int begin = blockIdx.x * stretch + threadIdx.x;
  const int end = min(town.n, static_cast<int>(blockIdx.x + 1) * stretch);
  while (rounds-- > 0) {
    for (int i = begin; i < end; i += blockDim.x) town.spare[i] = town.opinions[town.friends[i]];
    cooperative_groups::this_grid().sync();
    for (int i = begin; i < end; i += blockDim.x) {
      town.opinions[i] = 0.5f * town.opinions[i] + 0.5f * town.spare[i];
    }
    cooperative_groups::this_grid().sync();
  }
}

void gossip(float* opinions, float* spare, const int* friends, int n, int rounds) {
  int device = 0;
  cudaDeviceProp card = {};
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaGetDeviceProperties(&card, device));
  Town town = {opinions, spare, friends, n};
  void* arguments[] = {&town, &rounds};
  CUDA_CHECK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(talk), card.multiProcessorCount,
                                         128, arguments, 0, nullptr));
}
