// What the tests of this chapter share.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <grading/grading.hpp>

// Rows shorter and longer than a warp, a block, and what a block is likely to hold in registers.
inline const std::vector<grading::Shape> kRowShapes = {{1, 1},   {3, 2},    {33, 5},  {5, 35},
                                                       {257, 3}, {1024, 2}, {4099, 2}};
constexpr grading::Shape kCountedRows{2048, 4};
constexpr grading::Shape kManyRows{32, 128};
// Too long for the 48 KiB of shared memory that a block has unless it asks.
constexpr grading::Shape kLongRow{13'000, 2};

// Each row lies within `spread` of a centre of its own, which is near `centre`.
inline std::vector<float> rows_around(grading::Shape shape, float centre, float spread) {
  std::vector<float> values = grading::random_floats(shape.count(), -spread, spread);
  const std::vector<float> shifts = grading::random_floats(shape.height, 0.75f, 1.25f);
  for (size_t i = 0; i < values.size(); ++i) values[i] += centre * shifts[i / shape.width];
  return values;
}

// A few bytes for each row are free, such as a total that is passed from one kernel to the next.
inline void expect_traffic(const grading::Run& ran, const std::string& counter,
                           grading::Shape shape, int trips, const std::string& advice) {
  grading::expect_at_most(ran, counter, trips * shape.count() * sizeof(float) * 9 / 8, advice);
}

// One element of a modest size cannot overflow, so a NaN there points to the idle threads.
inline void explain_lone_nan(const grading::DeviceArray<float>& out, const std::string& advice) {
  if (out.size() != 1) return;
  const std::vector<float> found = out.to_host();
  const std::vector<float> poison = grading::DeviceArray<float>::poisoned(1).to_host();
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the poison is known by its bits
  const bool written = std::memcmp(found.data(), poison.data(), sizeof(float)) != 0;
  if (written && std::isnan(found[0])) {
    grading::remark("A row of one element gives NaN. Most threads have no element there. " +
                    advice);
  }
}

constexpr char kEmptyMaximum[] =
    "If two of them are merged, and each has a maximum of -INFINITY, the difference is NaN.";

template <typename Check>
void check_sharing(Check check) {
  grading::for_each_shape({kCountedRows},
                          [&](grading::Shape shape) { grading::expect_coalesced(check(shape)); });
  grading::for_each_shape({kManyRows},
                          [&](grading::Shape shape) { grading::expect_blocks(check(shape), 4); });
}

struct ExactSoftmax {
  std::vector<double> shares;
  std::vector<double> margins;
  std::vector<double> log_sums;  // Of each row's exponentials.
};

inline ExactSoftmax exact_softmax(const std::vector<float>& in, grading::Shape shape) {
  ExactSoftmax exact;
  for (int y = 0; y < shape.height; ++y) {
    const float* row = &in[y * shape.width];
    const double highest = *std::max_element(row, row + shape.width);
    double sum = 0;
    for (int x = 0; x < shape.width; ++x) sum += std::exp(row[x] - highest);
    exact.log_sums.push_back(highest + std::log(sum));
    for (int x = 0; x < shape.width; ++x) {
      const double share = std::exp(row[x] - highest) / sum;
      // An exponent's absolute error becomes a relative one. A lane may add width / 32 terms, and
      // round four times for each. A share below FLT_MIN may become 0.
      const double exponents = share == 0 ? 0 : 2 * (std::abs(row[x]) + std::abs(highest));
      exact.shares.push_back(share);
      exact.margins.push_back(share * FLT_EPSILON * (32 + exponents + shape.width / 8.0) + FLT_MIN);
    }
  }
  return exact;
}
