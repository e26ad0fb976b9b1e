// For arrays that are too long for the CPU: kernels make the inputs and check the results.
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
  if (i < count) array[i] = static_cast<T>(formula(i));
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

struct Scrambled {
  int low, high;
  unsigned seed;
  __host__ __device__ int operator()(int i) const {
    return low + static_cast<int>(hashed(i, seed) % (high - low + 1));
  }
};

/// Scrambled whole numbers from `low` to `high`. The same `which` gives the same numbers.
template <typename T>
void scramble_on_device(const CheckedArray<T>& array, int low, int high, unsigned which) {
  fill(array.data(), static_cast<int>(array.bytes() / sizeof(T)),
       Scrambled{low, high, seed() + which});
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

template <typename T, typename Expected>
struct IsNear {
  const T* actual;
  const Expected* expected;
  double tolerance;
  __device__ bool operator()(int i) const {
    return fabs(static_cast<float>(actual[i]) - static_cast<double>(expected[i])) <= tolerance;
  }
};

/// Names the first element that is not within `tolerance` of the expected one. NaN never is.
template <typename T, typename Expected>
std::string fault_on_device(const T* actual, const Expected* expected, int count,
                            double tolerance = 0) {
  return first_fault(count, IsNear<T, Expected>{actual, expected, tolerance});
}

/// Measures kernels that wait for memory against a copy that moves `problem.work` bytes in all.
inline void measure_against_copy(Problem problem, const std::vector<Contender>& steps) {
  const int count = static_cast<int>(problem.work / 2 / sizeof(float));
  const CheckedArray<float> from(count), to(count);
  scramble_on_device(from, -9999, 9999, 7);
  bool has_copied = false;
  problem.unit = "GB/s";
  problem.peak = peak_bandwidth();
  problem.poison = [&, poison = problem.poison] {
    poison();
    to.poison();
    has_copied = false;
  };
  problem.fault = [&, fault = problem.fault] {
    return has_copied ? fault_on_device(to.data(), from.data(), count) : fault();
  };
  const auto copy = [&] {
    CUDA_CHECK(cudaMemcpyAsync(to.data(), from.data(), to.bytes(), cudaMemcpyDeviceToDevice));
    has_copied = true;
  };
  measure(problem, {"a copy of as many bytes", copy}, steps);
}

/// The same, for kernels that read as many bytes as they write to `out`.
template <typename T>
void measure_against_copy(Problem problem, const CheckedArray<T>& out,
                          const std::vector<Contender>& steps) {
  problem.work = 2.0 * out.bytes();
  problem.poison = [&] { out.poison(); };
  measure_against_copy(problem, steps);
}

}  // namespace bench
