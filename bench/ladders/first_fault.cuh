// What the ladders of chapters 18 and 19 share. Their arrays are too long for the CPU, so kernels
// make the inputs and check the results.
#pragma once

#include <climits>
#include <course/check.hpp>
#include <string>

#include "checked_array.cuh"

namespace bench {

/// Bits that look random, and depend only on the arguments.
__host__ __device__ inline unsigned hashed(unsigned index, unsigned seed) {
  unsigned long long bits = (static_cast<unsigned long long>(seed) << 32 | index) + 1;
  for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15ULL;
  return static_cast<unsigned>(bits >> 32);
}

template <typename T, typename Formula>
__global__ void fill_kernel(T* array, int count, Formula formula) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) array[i] = formula(i);
}

/// Sets each `array[i]` to `formula(i)`.
template <typename T, typename Formula>
void fill(T* array, int count, Formula formula) {
  fill_kernel<<<(count + 255) / 256, 256>>>(array, count, formula);
  CUDA_CHECK(cudaGetLastError());
}

/// As fill(), for values that decide how long a kernel takes. An estimate runs only a few blocks of
/// any launch, so there the host makes them.
template <typename T, typename Formula>
void fill_whole(T* array, int count, Formula formula) {
  if constexpr (kChecksResults) {
    fill(array, count, formula);
  } else {
    std::vector<T> values(count);
    for (int i = 0; i < count; ++i) values[i] = formula(i);
    CUDA_CHECK(cudaMemcpy(array, values.data(), count * sizeof(T), cudaMemcpyHostToDevice));
  }
}

template <typename Test>
__global__ void first_fault_kernel(int count, Test is_right, int* first) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count && !is_right(i)) atomicMin(first, i);
}

/// Names the first `i` below `count` for which `is_right(i)` is false; empty if there is none.
template <typename Test>
std::string first_fault(int count, Test is_right) {
  int first = INT_MAX;
  const CheckedArray<int> found(std::vector<int>{first});
  first_fault_kernel<<<(count + 255) / 256, 256>>>(count, is_right, found.data());
  CUDA_CHECK(cudaMemcpy(&first, found.data(), sizeof first, cudaMemcpyDeviceToHost));
  return first == INT_MAX ? "" : "element " + std::to_string(first) + " is wrong";
}

template <typename T>
struct AreEqual {
  const T* left;
  const T* right;
  __device__ bool operator()(int i) const { return left[i] == right[i]; }
};

/// As measure(), with a copy of `in` to `out` as the peer. No kernel that reads the one and writes
/// the other can be much faster. The copy is checked as a copy, and the steps by `problem.fault`.
template <typename T>
void measure_against_copy(Problem problem, const CheckedArray<T>& in, const CheckedArray<T>& out,
                          const std::vector<Contender>& steps) {
  bool has_copied = false;
  const auto copy = [&] {
    CUDA_CHECK(cudaMemcpyAsync(out.data(), in.data(), in.bytes(), cudaMemcpyDeviceToDevice));
    has_copied = true;
  };
  problem.work = 2.0 * in.bytes();
  problem.unit = "GB/s";
  problem.peak = peak_bandwidth();
  problem.poison = [&] {
    out.poison();
    has_copied = false;
  };
  problem.fault = [&, fault = problem.fault] {
    const int count = static_cast<int>(in.bytes() / sizeof(T));
    return has_copied ? first_fault(count, AreEqual<T>{in.data(), out.data()}) : fault();
  };
  measure(problem, {"a copy", copy}, steps);
}

}  // namespace bench
