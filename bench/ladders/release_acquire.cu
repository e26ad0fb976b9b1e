// Chapter 17: rows that wait for their parents, against a launch for each generation.
#include "release_acquire.hpp"

#include <algorithm>
#include <cuda/atomic>

#include "checked_array.cuh"

namespace {

constexpr int kGenerations = 1024;
constexpr int kSiblings = 128;
constexpr int kRows = kGenerations * kSiblings;

__device__ void find_totals(int row, int parent, const int* costs, int* totals) {
  const int x = threadIdx.x;
  int total = costs[row * kWidth + x];
  if (parent != kRoot) {
    total += min(totals[parent * kWidth + x], totals[parent * kWidth + (x + 1) % kWidth]);
  }
  totals[row * kWidth + x] = total;
}

__global__ void one_generation(const int* parents, const int* costs, int* totals, int first) {
  find_totals(first + blockIdx.x, parents[first + blockIdx.x], costs, totals);
}

template <cuda::thread_scope kScope, cuda::memory_order kLoad, cuda::memory_order kStore>
__global__ void hand_over(const int* parents, const int* costs, int* totals, int* ready) {
  using Flag = cuda::atomic_ref<int, kScope>;
  __shared__ int row;
  if (threadIdx.x == 0) {
    row = atomicAdd(&ready[kRows], 1);
    const int parent = parents[row];
    while (parent != kRoot && Flag(ready[parent]).load(kLoad) == 0) {
    }
  }
  __syncthreads();
  find_totals(row, parents[row], costs, totals);
  __syncthreads();
  if (threadIdx.x == 0) Flag(ready[row]).store(1, kStore);
}

void release_acquire() {
  const auto own = bench::scrambled<int>(kRows * kWidth, 99, 0);
  auto family = bench::scrambled<int>(kRows, kSiblings, 1);
  std::vector<int> expected = own;
  std::fill_n(family.begin(), kSiblings, kRoot);
  for (int row = kSiblings; row < kRows; ++row) {
    family[row] += (row / kSiblings - 1) * kSiblings;
    const int* above = &expected[family[row] * kWidth];
    for (int x = 0; x < kWidth; ++x) {
      expected[row * kWidth + x] += std::min(above[x], above[(x + 1) % kWidth]);
    }
  }
  // The counter of tickets comes after the flags.
  const bench::CheckedArray<int> parents(family), costs(own), totals(own.size()), ready(kRows + 1);

  bench::Problem problem;
  problem.name = "release_acquire";
  problem.description = "A tree of 1024 generations, each of 128 rows";
  problem.work = own.size();
  problem.unit = "Gcell/s";
  totals.judge(problem, expected);

  const auto clear = [&] { CUDA_CHECK(cudaMemsetAsync(ready.data(), 0, ready.bytes())); };
  const auto by_launches = [&] {
    for (int first = 0; first < kRows; first += kSiblings) {
      one_generation<<<kSiblings, kWidth>>>(parents.data(), costs.data(), totals.data(), first);
    }
  };
  const auto by_default = [&] {
    clear();
    hand_over<cuda::thread_scope_system, cuda::memory_order_seq_cst, cuda::memory_order_seq_cst>
        <<<kRows, kWidth>>>(parents.data(), costs.data(), totals.data(), ready.data());
  };
  const auto by_answer = [&] {
    clear();
    cheapest_ways(parents.data(), costs.data(), totals.data(), kRows, ready.data(),
                  ready.data() + kRows);
  };
  bench::measure(problem, {"a launch a generation", by_launches},
                 {{"flags, default scope and order", by_default}, {"release_acquire", by_answer}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(release_acquire);

}  // namespace
