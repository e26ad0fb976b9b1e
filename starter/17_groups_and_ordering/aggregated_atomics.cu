// Customer i wants desk desks[i], and gets a numbered ticket for it in tickets[i]. counters[d] is
// the next ticket of desk d. If it is 7 and three customers want that desk, they get 7, 8 and 9, in
// any order, and it becomes 10. If the desk is kNone, so is the ticket. n may be 0.
//
// An atomicAdd for each customer is correct, and earns part of the marks. For full marks, the
// customers 0 to 31, 32 to 63 and so on make at most one atomic for each different desk among them.
#include "aggregated_atomics.hpp"

#include <cooperative_groups.h>

#include <course/check.hpp>

namespace cg = cooperative_groups;

constexpr int kThreads = 256;

__global__ void ticket_kernel(const int* desks, int n, int* counters, int* tickets) {
  // TODO: Deal with the threads that need no ticket.
  // TODO: Find the other lanes that want this thread's desk.
  // TODO: Take all their tickets with one atomic, and share them out.
}

void hand_out_tickets(const int* desks, int n, int* counters, int* tickets) {
  if (n == 0) return;
  ticket_kernel<<<(n + kThreads - 1) / kThreads, kThreads>>>(desks, n, counters, tickets);
  CUDA_CHECK(cudaGetLastError());
}
