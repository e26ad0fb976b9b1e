// One warp for each row, and no barrier round the flags: every lane acquires for itself, and
// releases its own stores by counting itself in.
#include "release_acquire.hpp"

#include <course/check.hpp>
#include <cuda/atomic>

using Count = cuda::atomic_ref<int, cuda::thread_scope_device>;

__global__ void count_lanes_in(const int* parents, const int* costs, int* totals, int* ready,
                               int* tickets) {
  const int row = __shfl_sync(0xffffffff, threadIdx.x == 0 ? atomicAdd(tickets, 1) : 0, 0);
  const int parent = parents[row];
  if (parent != kRoot) {
    while (Count(ready[parent]).load(cuda::memory_order_relaxed) < 32) __nanosleep(20);
    cuda::atomic_thread_fence(cuda::memory_order_acquire, cuda::thread_scope_device);
  }
  for (int x = threadIdx.x; x < kWidth; x += 32) {
    const int before = parent == kRoot ? 0
                                       : min(totals[parent * kWidth + x],
                                             totals[parent * kWidth + (x + 1) % kWidth]);
    totals[row * kWidth + x] = costs[row * kWidth + x] + before;
  }
  Count(ready[row]).fetch_add(1, cuda::memory_order_release);
}

void cheapest_ways(const int* parents, const int* costs, int* totals, int rows, int* ready,
                   int* tickets) {
  count_lanes_in<<<rows, 32>>>(parents, costs, totals, ready, tickets);
  CUDA_CHECK(cudaGetLastError());
}
