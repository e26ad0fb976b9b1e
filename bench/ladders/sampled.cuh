// What the ladders of chapters 26 and 27 share. Their arrays are too large to check whole, so the
// inputs come from a hash that the host can repeat, and a sample of the rows is checked.
#pragma once

#include <functional>

#include "on_device.cuh"

namespace bench {

/// A multiple of 1/512 from -2 to 2, which a half holds.
struct Fraction {
  unsigned seed;
  __host__ __device__ float operator()(int i) const {
    return static_cast<float>(hashed(i, seed) >> 21) / 512 - 2;
  }
};

/// An input in device memory. Arrays that should differ take different values of `which`.
template <typename T>
class HashedArray : public CheckedArray<T> {
 public:
  HashedArray(size_t count, unsigned which) : CheckedArray<T>(count), element_{seed() + which} {
    refill();
  }

  void refill() const { fill(this->data(), static_cast<int>(this->bytes() / sizeof(T)), element_); }

  /// Row `y`, as it was filled.
  std::vector<double> row(size_t y, int width) const {
    std::vector<double> values(width);
    for (int x = 0; x < width; ++x) values[x] = element_(static_cast<int>(y) * width + x);
    return values;
  }

 private:
  Fraction element_;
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

}  // namespace bench
