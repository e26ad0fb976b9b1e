// Chapter 17: looking at a slot before swapping, against swapping at once.
#include "hash_table.hpp"

#include <algorithm>
#include <random>

#include "checked_array.cuh"

namespace {

constexpr int kCount = 1 << 24;
constexpr int kKinds = 1 << 16;
constexpr int kCapacity = 2 * kKinds;
constexpr int kThreads = 256;

__global__ void always_swap(const int* keys, int* table, int* slots) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const int key = keys[i];
  for (int slot = home_of(key, kCapacity);; slot = (slot + 1) % kCapacity) {
    const int seen = atomicCAS(&table[slot], kEmpty, key);
    if (seen != kEmpty && seen != key) continue;
    slots[i] = slot;
    return;
  }
}

std::vector<int> on_host(const int* device, size_t count) {
  std::vector<int> values(count);
  CUDA_CHECK(cudaMemcpy(values.data(), device, count * sizeof(int), cudaMemcpyDeviceToHost));
  return values;
}

void hash_table() {
  std::mt19937 random(bench::seed());
  std::vector<int> kinds(kKinds), wanted(kCount);
  for (int& key : kinds) key = static_cast<int>(random() / 2);
  for (int& key : wanted) key = kinds[random() % kKinds];
  const bench::CheckedArray<int> keys(wanted), table(kCapacity), slots(kCount);

  bench::Problem problem;
  problem.name = "hash_table";
  problem.description = "Inserting 2^24 keys of 2^16 kinds into an empty table of 2^17 slots";
  problem.work = kCount;
  problem.unit = "Gkey/s";
  problem.poison = [&] { slots.poison(); };
  problem.fault = [&]() -> std::string {
    std::vector<int> held = on_host(table.data(), kCapacity);
    const std::vector<int> found = on_host(slots.data(), kCount);
    for (int i = 0; i < kCount; ++i) {
      if (found[i] < 0 || found[i] >= kCapacity || held[found[i]] != wanted[i]) {
        return "key " + std::to_string(i) + " is not in its slot";
      }
    }
    std::sort(held.begin(), held.end());
    const auto first_key = std::upper_bound(held.begin(), held.end(), kEmpty);
    return std::adjacent_find(first_key, held.end()) == held.end() ? "" : "a key is there twice";
  };

  // Poison is -1, which is also kEmpty.
  const auto swapping = [&] {
    table.poison();
    always_swap<<<kCount / kThreads, kThreads>>>(keys.data(), table.data(), slots.data());
  };
  const auto looking = [&] {
    table.poison();
    insert_keys(keys.data(), kCount, table.data(), kCapacity, slots.data());
  };
  bench::measure(problem, {"a swap at every slot", swapping}, {{"hash_table", looking}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(hash_table);

}  // namespace
