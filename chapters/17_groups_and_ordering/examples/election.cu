// Every thread needs a total to which every thread contributes.
#include <cooperative_groups.h>

#include <course/check.hpp>
#include <cstdio>

namespace cg = cooperative_groups;

constexpr int kParties = 6;
__managed__ int tally[kParties] = {120, 40, 90, 10, 100, 40};

// [kernel]
__device__ int total = 0;

__global__ void to_percentages(int* votes, int n) {
  const cg::grid_group grid = cg::this_grid();
  const int i = grid.thread_rank();
  const int mine = i < n ? votes[i] : 0;
  atomicAdd(&total, mine);
  grid.sync();
  if (i < n) votes[i] = 100 * mine / total;
}
// [kernel]

int main() {
  int* votes = tally;
  int n = kParties;
  // [launch]
  void* arguments[] = {&votes, &n};
  CUDA_CHECK(cudaLaunchCooperativeKernel(to_percentages, 2, 4, arguments));
  // [launch]
  CUDA_CHECK(cudaDeviceSynchronize());
  for (int i = 0; i < n; ++i) std::printf("%d%%%s", votes[i], i + 1 < n ? " " : "\n");
}
