// The rows of a matrix form a tree. Each has kWidth (128) cells, and a parent p = parents[r] that
// is an earlier row, or else kRoot. A root's totals are its costs. For any other row,
//   totals[r][x] = costs[r][x] + min(totals[p][x], totals[p][(x + 1) % kWidth]).
// `ready` has an int for each row, for your flags. They and *tickets are 0 at the start.
//
// There must be no race. For full marks there is one launch, whose blocks share the rows, and no
// block waits for one that has not started.
#include "release_acquire.hpp"

#include <course/check.hpp>
#include <cuda/atomic>

__global__ void ways_kernel(const int* parents, const int* costs, int* totals, int* ready,
                            int* tickets) {
  // A row's parent has a lower ticket, so its block has started, and it is safe to wait for it.
  __shared__ int row;
  if (threadIdx.x == 0) row = atomicAdd(tickets, 1);
  __syncthreads();

  // TODO: Wait until the parent's totals are complete, and every thread of this block can see them.

  // TODO: This is right only for a root. Add the parent's part.
  const int x = threadIdx.x;
  totals[row * kWidth + x] = costs[row * kWidth + x];

  // TODO: Tell the other blocks that they are complete.
}

void cheapest_ways(const int* parents, const int* costs, int* totals, int rows, int* ready,
                   int* tickets) {
  ways_kernel<<<rows, kWidth>>>(parents, costs, totals, ready, tickets);
  CUDA_CHECK(cudaGetLastError());
}
