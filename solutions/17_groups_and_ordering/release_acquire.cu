#include "release_acquire.hpp"

#include <course/check.hpp>
#include <cuda/atomic>

// The writer and the reader are in different blocks, but on the same GPU.
using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;

__global__ void ways_kernel(const int* parents, const int* costs, int* totals, int* ready,
                            int* tickets) {
  // A row's parent has a lower ticket, so its block has started, and it is safe to wait for it.
  __shared__ int row;
  const int x = threadIdx.x;
  if (x == 0) row = atomicAdd(tickets, 1);
  __syncthreads();

  // The cost depends on no other block, so it can be on its way during the wait.
  int total = costs[row * kWidth + x];
  const int parent = parents[row];
  if (x == 0 && parent != kRoot) {
    const Flag theirs(ready[parent]);
    while (theirs.load(cuda::memory_order_acquire) == 0) {
    }
  }
  __syncthreads();  // What thread 0 has acquired, the whole block may now read.

  if (parent != kRoot) {
    const int* above = totals + parent * kWidth;
    total += min(above[x], above[(x + 1) % kWidth]);
  }
  totals[row * kWidth + x] = total;

  __syncthreads();  // Thread 0's release now covers the stores of the whole block.
  if (x == 0) Flag(ready[row]).store(1, cuda::memory_order_release);
}

void cheapest_ways(const int* parents, const int* costs, int* totals, int rows, int* ready,
                   int* tickets) {
  ways_kernel<<<rows, kWidth>>>(parents, costs, totals, ready, tickets);
  CUDA_CHECK(cudaGetLastError());
}
