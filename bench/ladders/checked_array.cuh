// Inputs for ladders, and an array that can check its contents.
#pragma once

#include <cmath>
#include <course/check.hpp>
#include <string>
#include <vector>

#include "../harness.hpp"

namespace bench {

/// Scrambled whole numbers from 0 to `limit - 1`. Sums of them are exact, even as floats. Arrays
/// that should differ take different values of `which`.
template <typename T>
std::vector<T> scrambled(size_t count, unsigned limit, unsigned which) {
  unsigned state = seed() + which;
  std::vector<T> values(count);
  for (T& value : values) {
    state = state * 1664525 + 1013904223;
    value = static_cast<T>((state >> 16) % limit);
  }
  return values;
}

/// An array in device memory.
template <typename T>
class CheckedArray {
 public:
  explicit CheckedArray(size_t count) : count_(count) { CUDA_CHECK(cudaMalloc(&data_, bytes())); }
  explicit CheckedArray(const std::vector<T>& values) : CheckedArray(values.size()) {
    CUDA_CHECK(cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice));
  }
  CheckedArray(const CheckedArray&) = delete;
  CheckedArray& operator=(const CheckedArray&) = delete;
  ~CheckedArray() { cudaFree(data_); }

  T* data() const { return data_; }
  size_t bytes() const { return count_ * sizeof(T); }

  /// Makes every element NaN, or -1.
  void poison() const { CUDA_CHECK(cudaMemset(data_, 0xff, bytes())); }

  /// Names the first element that is not within `tolerance` of the expected one. NaN never is.
  std::string fault(const std::vector<T>& expected, double tolerance = 0) const {
    std::vector<T> actual(count_);
    CUDA_CHECK(cudaMemcpy(actual.data(), data_, bytes(), cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < count_; ++i) {
      if (std::abs(static_cast<double>(actual[i]) - expected[i]) <= tolerance) continue;
      return "element " + std::to_string(i) + " is " + std::to_string(actual[i]) + ", not " +
             std::to_string(expected[i]);
    }
    return "";
  }

  /// Makes this array the result of `problem`. `expected` must outlive the measurement.
  void judge(Problem& problem, const std::vector<T>& expected, double tolerance = 0) const {
    problem.poison = [this] { poison(); };
    problem.fault = [this, &expected, tolerance] { return fault(expected, tolerance); };
  }

 private:
  T* data_ = nullptr;
  size_t count_;
};

}  // namespace bench
