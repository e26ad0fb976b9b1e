#include "grid_barrier.hpp"

#include <cooperative_groups.h>

#include <algorithm>
#include <course/check.hpp>

namespace cg = cooperative_groups;

// Each block checks in at the grid's barrier with an atomic, so large blocks make it quicker.
constexpr int kThreads = 512;

// No __restrict__ here: each array is read in one round and written in the next.
__global__ void gossip_kernel(float* opinions, float* spare, const int* friends, int n,
                              int rounds) {
  const cg::grid_group grid = cg::this_grid();
  const int first = grid.thread_rank();
  const int stride = grid.size();

  for (int round = 0; round < rounds; ++round) {
    const float* now = round % 2 == 0 ? opinions : spare;
    float* next = round % 2 == 0 ? spare : opinions;
    for (int i = first; i < n; i += stride) next[i] = (now[i] + now[friends[i]]) / 2;
    // All of `next` is written before anyone reads it, and all of `now` read before anyone
    // overwrites it. A thread without a person comes here too.
    grid.sync();
  }
  if (rounds % 2 == 1) {
    for (int i = first; i < n; i += stride) opinions[i] = spare[i];
  }
}

void gossip(float* opinions, float* spare, const int* friends, int n, int rounds) {
  int device = 0;
  int multiprocessors = 0;
  int each = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, gossip_kernel, kThreads, 0));
  // At most one wave, and no blocks that would only slow the barrier down.
  const int blocks = std::min(each * multiprocessors, (n + kThreads - 1) / kThreads);

  void* arguments[] = {&opinions, &spare, &friends, &n, &rounds};
  CUDA_CHECK(cudaLaunchCooperativeKernel(gossip_kernel, blocks, kThreads, arguments));
}
