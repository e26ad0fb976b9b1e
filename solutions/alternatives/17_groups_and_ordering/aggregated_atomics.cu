// With masks, as in chapter 8. Every lane takes part, and those without a desk form a party too.
#include "aggregated_atomics.hpp"

#include <course/check.hpp>

__global__ void match_desks(const int* desks, int n, int* counters, int* tickets) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  const int desk = i < n ? desks[i] : kNone;
  const unsigned same = __match_any_sync(0xffffffff, desk);
  const int leader = __ffs(same) - 1;
  int first = 0;
  if (lane == leader && desk != kNone) first = atomicAdd(&counters[desk], __popc(same));
  first = __shfl_sync(0xffffffff, first, leader);
  if (i < n) tickets[i] = desk == kNone ? kNone : first + __popc(same & ((1U << lane) - 1));
}

void hand_out_tickets(const int* desks, int n, int* counters, int* tickets) {
  match_desks<<<n / 128 + 1, 128>>>(desks, n, counters, tickets);
  CUDA_CHECK(cudaGetLastError());
}
