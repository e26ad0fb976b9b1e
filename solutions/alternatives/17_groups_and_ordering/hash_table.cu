// In the older idiom, with volatile and atomicCAS. It tries a slot again after losing it.
#include "hash_table.hpp"

#include <course/check.hpp>

__global__ void probe(const int* keys, int n, int* table, int capacity, int* slots) {
  const volatile int* watched = table;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const int key = keys[i];
    const int home = home_of(key, capacity);
    int passed = 0;
    while (passed < capacity) {
      const int slot = (home + passed) % capacity;
      const int held = watched[slot];
      if (held == key) break;
      if (held == kEmpty) {
        atomicCAS(&table[slot], kEmpty, key);
      } else {
        ++passed;
      }
    }
    slots[i] = passed < capacity ? (home + passed) % capacity : kNoRoom;
  }
}

void insert_keys(const int* keys, int n, int* table, int capacity, int* slots) {
  probe<<<n / 512 + 1, 128>>>(keys, n, table, capacity, slots);
  CUDA_CHECK(cudaGetLastError());
}
