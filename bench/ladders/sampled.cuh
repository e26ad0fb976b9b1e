// What the ladders of chapters 26 and 27 share. Their arrays are too large to check whole, so the
// inputs come from a hash that the host can repeat, and a sample of the rows is checked.
#pragma once

#include <functional>

#include "checked_array.cuh"

namespace bench {

/// Element `i` of the array with this seed: a multiple of 1/512 from -2 to 2, which a half holds.
__host__ __device__ inline float hashed(size_t i, unsigned seed) {
  unsigned hash = static_cast<unsigned>(i) + seed;
  for (int round = 0; round < 3; ++round) hash = (hash ^ hash >> 16) * 2654435761U;
  return static_cast<float>(hash >> 21) / 512 - 2;
}

template <typename T>
static __global__ void fill_hashed(T* data, size_t count, unsigned seed) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    data[i] = static_cast<T>(hashed(i, seed));
  }
}

/// An input in device memory. Arrays that should differ take different values of `which`.
template <typename T>
class HashedArray : public CheckedArray<T> {
 public:
  HashedArray(size_t count, unsigned which)
      : CheckedArray<T>(count), seed_(seed() + (which << 29)) {
    refill();
  }

  void refill() const {
    fill_hashed<<<1024, 256>>>(this->data(), this->bytes() / sizeof(T), seed_);
    CUDA_CHECK(cudaGetLastError());
  }

  /// Row `y`, as it was filled.
  std::vector<double> row(size_t y, int width) const {
    std::vector<double> values(width);
    for (int x = 0; x < width; ++x) values[x] = hashed(y * width + x, seed_);
    return values;
  }

 private:
  unsigned seed_;
};

/// Compares the last row and some random ones with `exact`, and names the first wrong element.
template <typename T>
std::string sampled_fault(const CheckedArray<T>& out, int width, double tolerance,
                          const std::function<std::vector<double>(size_t y)>& exact,
                          int samples = 24) {
  const size_t height = out.bytes() / sizeof(T) / width;
  std::vector<T> actual(width);
  for (int sample = 0; sample < samples; ++sample) {
    const size_t y = sample == 0 ? height - 1 : (seed() + sample * 2654435761U) % height;
    CUDA_CHECK(cudaMemcpy(actual.data(), out.data() + y * width, width * sizeof(T),
                          cudaMemcpyDeviceToHost));
    const std::vector<double> expected = exact(y);
    for (int x = 0; x < width; ++x) {
      if (std::abs(static_cast<float>(actual[x]) - expected[x]) <= tolerance) continue;
      return "column " + std::to_string(x) + " of row " + std::to_string(y) + " is wrong";
    }
  }
  return "";
}

/// One query's attention to `count` rows of keys and values, from row `first` on.
template <typename T>
std::vector<double> exact_attention(const std::vector<double>& query, const HashedArray<T>& keys,
                                    const HashedArray<T>& values, size_t first, int count) {
  const int size = static_cast<int>(query.size());
  std::vector<double> out(size);
  double sum = 0;
  for (size_t j = first; j < first + count; ++j) {
    const std::vector<double> key = keys.row(j, size);
    const std::vector<double> value = values.row(j, size);
    double dot = 0;
    for (int d = 0; d < size; ++d) dot += query[d] * key[d];
    const double weight = std::exp(dot / std::sqrt(size));
    sum += weight;
    for (int d = 0; d < size; ++d) out[d] += weight * value[d];
  }
  for (double& element : out) element /= sum;
  return out;
}

/// Measures kernels that wait for memory against a copy that moves `problem.work` bytes in all.
inline void measure_against_copy(Problem problem, const std::vector<Contender>& steps) {
  const size_t floats = static_cast<size_t>(problem.work) / 2 / sizeof(float);
  const HashedArray<float> from(floats, 7);
  const CheckedArray<float> to(floats);
  bool has_copied = false;
  problem.unit = "GB/s";
  problem.peak = peak_bandwidth();
  problem.poison = [&, poison = problem.poison] {
    poison();
    to.poison();
    has_copied = false;
  };
  problem.fault = [&, fault = problem.fault] {
    if (!has_copied) return fault();
    return sampled_fault(to, 1024, 0, [&](size_t y) { return from.row(y, 1024); });
  };
  const auto copy = [&] {
    CUDA_CHECK(cudaMemcpyAsync(to.data(), from.data(), to.bytes(), cudaMemcpyDeviceToDevice));
    has_copied = true;
  };
  measure(problem, {"a copy of as many bytes", copy}, steps);
}

}  // namespace bench
