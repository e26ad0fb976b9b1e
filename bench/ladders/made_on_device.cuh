// For the ladders of chapters 22 and 23: inputs that are made on the device, and results that are
// checked there.
#pragma once

#include "checked_array.cuh"

namespace bench {

template <typename T>
__global__ void scramble_kernel(T* values, size_t count, int low, int high, unsigned key) {
  const size_t i = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  unsigned long long state = (i + (1ULL * key << 32)) * 0x9e3779b97f4a7c15;
  state = (state ^ state >> 29) * 0x9e3779b97f4a7c15;
  if (i < count)
    values[i] = static_cast<T>(low + static_cast<int>((state >> 40) % (high - low + 1)));
}

/// Scrambled whole numbers from `low` to `high`. The same `which` gives the same numbers.
template <typename T>
void scramble_on_device(const CheckedArray<T>& array, int low, int high, unsigned which) {
  const size_t count = array.bytes() / sizeof(T);
  scramble_kernel<<<(count + 255) / 256, 256>>>(array.data(), count, low, high, seed() + which);
  CUDA_CHECK(cudaGetLastError());
}

template <typename T, typename Expected>
__global__ void compare_kernel(const T* actual, const Expected* expected, int count,
                               double tolerance, int* first) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const double error = fabs(static_cast<float>(actual[i]) - static_cast<double>(expected[i]));
  if (!(error <= tolerance)) atomicMin(first, i);
}

/// Names the first element that is not within `tolerance` of the expected one. NaN never is.
template <typename T, typename Expected>
std::string fault_on_device(const T* actual, const Expected* expected, int count,
                            double tolerance = 0) {
  const CheckedArray<int> first(std::vector<int>{count});
  compare_kernel<<<(count + 255) / 256, 256>>>(actual, expected, count, tolerance, first.data());
  CUDA_CHECK(cudaGetLastError());
  int index = 0;
  CUDA_CHECK(cudaMemcpy(&index, first.data(), sizeof(int), cudaMemcpyDeviceToHost));
  return index == count ? "" : "element " + std::to_string(index) + " is wrong";
}

}  // namespace bench
