#include "aggregated_atomics.hpp"

#include <cooperative_groups.h>

#include <course/check.hpp>

namespace cg = cooperative_groups;

constexpr int kThreads = 256;

// Any thread may call this, from any branch: the group is made of those that happen to be here.
__device__ int take_ticket(int* counters, int desk) {
  const cg::coalesced_group party = cg::labeled_partition(cg::coalesced_threads(), desk);
  int first = 0;
  if (party.thread_rank() == 0) first = atomicAdd(&counters[desk], party.size());
  // Ranks have no gaps, even where the lanes have.
  return party.shfl(first, 0) + party.thread_rank();
}

__global__ void ticket_kernel(const int* desks, int n, int* counters, int* tickets) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= n) return;
  const int desk = desks[i];
  tickets[i] = desk == kNone ? kNone : take_ticket(counters, desk);
}

void hand_out_tickets(const int* desks, int n, int* counters, int* tickets) {
  if (n == 0) return;
  ticket_kernel<<<(n + kThreads - 1) / kThreads, kThreads>>>(desks, n, counters, tickets);
  CUDA_CHECK(cudaGetLastError());
}
