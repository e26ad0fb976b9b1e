#include "hash_table.hpp"

#include <course/check.hpp>
#include <cuda/atomic>

constexpr int kThreads = 256;

// The key is the whole message, and no other memory depends on it. So no order is needed.
constexpr auto kRelaxed = cuda::memory_order_relaxed;

__device__ int insert(int key, int* table, int capacity) {
  int slot = home_of(key, capacity);
  for (int tried = 0; tried < capacity; ++tried) {
    const cuda::atomic_ref<int, cuda::thread_scope_device> cell(table[slot]);
    // A key never leaves its slot, so only "empty" can be out of date by the time we act on it.
    int seen = cell.load(kRelaxed);
    if (seen == kEmpty && cell.compare_exchange_strong(seen, key, kRelaxed)) return slot;
    // If the swap failed, `seen` is now the winner's key, which may be the same as ours.
    if (seen == key) return slot;
    slot = (slot + 1) & (capacity - 1);
  }
  return kNoRoom;
}

__global__ void insert_kernel(const int* keys, int n, int* table, int capacity, int* slots) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i < n) slots[i] = insert(keys[i], table, capacity);
}

void insert_keys(const int* keys, int n, int* table, int capacity, int* slots) {
  if (n == 0) return;
  insert_kernel<<<(n + kThreads - 1) / kThreads, kThreads>>>(keys, n, table, capacity, slots);
  CUDA_CHECK(cudaGetLastError());
}
