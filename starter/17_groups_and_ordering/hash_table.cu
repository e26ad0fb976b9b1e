// Put n keys into a table of `capacity` slots, and set slots[i] to the slot that holds keys[i].
// A key's search begins at home_of(key, capacity), and goes up one slot at a time, from the last
// round to the first. It ends at a slot that holds the key, or at one that holds kEmpty, which then
// gets the key. If the table is full of other keys, the result is kNoRoom. A key may occur many
// times, or be in the table already, but the table never holds it twice. n may be 0.
//
// For full marks there are few atomic operations: none for keys that were in the table before the
// call, and at most two for each different new key. An atomic load does not count as one.
#include "hash_table.hpp"

#include <course/check.hpp>
#include <cuda/atomic>

constexpr int kThreads = 256;

__global__ void insert_kernel(const int* keys, int n, int* table, int capacity, int* slots) {
  // TODO: Search for this thread's key, and give up when every slot has been tried.
  // TODO: Claim an empty slot in such a way that only one thread can get it.
  // TODO: Decide what a thread does if another has got there first.
}

void insert_keys(const int* keys, int n, int* table, int capacity, int* slots) {
  if (n == 0) return;
  insert_kernel<<<(n + kThreads - 1) / kThreads, kThreads>>>(keys, n, table, capacity, slots);
  CUDA_CHECK(cudaGetLastError());
}
