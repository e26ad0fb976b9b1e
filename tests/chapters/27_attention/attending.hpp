// What the tests of this chapter share.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <grading/grading.hpp>

// The ranges from which queries and keys are drawn.
struct Ranges {
  const char* name;
  float lowest_query;
  float highest_query;
  float lowest_key;
  float highest_key;
};

constexpr Ranges kOrdinary{"ordinary scores", -2, 2, -2, 2};
constexpr Ranges kExtremes[] = {{"scores far apart", -12, 12, -12, 12},
                                {"all scores far below 0", 4, 5, -6, -5}};

struct Exact {
  std::vector<double> values;
  std::vector<double> margins;
};

// Adds one query's row to `exact`. `rounding` is the relative error of the type of the result.
inline void attend_exactly(const float* query, const float* keys, const float* values, int count,
                           int size, double rounding, Exact& exact) {
  std::vector<double> scores(count);
  double largest_terms = 0;
  for (int j = 0; j < count; ++j) {
    double terms = 0;
    for (int d = 0; d < size; ++d) {
      const double term = static_cast<double>(query[d]) * keys[j * size + d];
      scores[j] += term;
      terms += std::abs(term);
    }
    scores[j] /= std::sqrt(size);
    largest_terms = std::max(largest_terms, terms / std::sqrt(size));
  }
  const double highest = *std::max_element(scores.begin(), scores.end());
  double sum = 0;
  std::vector<double> weighted(size);
  std::vector<double> sizes(size);
  for (int j = 0; j < count; ++j) {
    const double weight = std::exp(scores[j] - highest);
    sum += weight;
    for (int d = 0; d < size; ++d) {
      weighted[d] += weight * values[j * size + d];
      sizes[d] += weight * std::abs(values[j * size + d]);
    }
  }
  // A score's absolute error is its weight's relative one. Then each key adds a rounding, and the
  // weights and the result may each be rounded to the result's type.
  const double relative = FLT_EPSILON * (size * largest_terms + count + 16) + 2 * rounding;
  for (int d = 0; d < size; ++d) {
    exact.values.push_back(weighted[d] / sum);
    exact.margins.push_back(relative * sizes[d] / sum + rounding / 1000);
  }
}

struct Size {
  int heads;
  int length;
};

template <typename Check>
void for_each_of(const std::vector<Size>& sizes, Check check) {
  for (const Size size : sizes) {
    grading::with_case(grading::text("heads = ", size.heads, ", length = ", size.length),
                       [&] { check(size); });
  }
}

template <typename Check>
void for_extremes(Size size, Check check) {
  for (const Ranges& ranges : kExtremes) {
    grading::with_case(ranges.name,
                       [&] { for_each_of({size}, [&](Size) { check(size, ranges); }); });
  }
}

// Rounds `floats` to T in place too, so that the reference starts from the same numbers.
template <typename T>
std::vector<T> rounded(std::vector<float>& floats) {
  std::vector<T> narrow(floats.begin(), floats.end());
  std::copy(narrow.begin(), narrow.end(), floats.begin());
  return narrow;
}

template <typename T, typename Attend>
grading::Run check_attention(Attend attend, int head_size, Size size, Ranges ranges,
                             bool is_causal = false) {
  using namespace grading;
  const Shape shape{head_size, size.length, size.heads};
  std::vector<float> q = random_floats(shape.count(), ranges.lowest_query, ranges.highest_query);
  std::vector<float> k = random_floats(shape.count(), ranges.lowest_key, ranges.highest_key);
  std::vector<float> v = random_floats(shape.count());
  const DeviceArray<T> queries(rounded<T>(q));
  const DeviceArray<T> keys(rounded<T>(k));
  const DeviceArray<T> values(rounded<T>(v));
  const auto out = DeviceArray<T>::poisoned(shape.count());
  Exact exact;
  for (int head = 0; head < size.heads; ++head) {
    const int first = head * size.length * head_size;
    for (int i = 0; i < size.length; ++i) {
      attend_exactly(&q[first + i * head_size], &k[first], &v[first],
                     is_causal ? i + 1 : size.length, head_size, sizeof(T) == 2 ? 0x1p-11 : 0x1p-24,
                     exact);
    }
  }

  Run ran = run([&] {
    attend(queries.data(), keys.data(), values.data(), out.data(), size.heads, size.length);
  });

  expect_within("out", out, exact.values, shape, exact.margins);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

inline void expect_no_stored_scores(const grading::Run& ran, Size size, int row_bytes) {
  grading::expect_at_most(ran, "global_store_bytes", 2ULL * size.heads * size.length * row_bytes,
                          "Store no scores or weights. Keep a running maximum, sum and weighted "
                          "sum for each query, and store only the finished row.");
}

inline void expect_shared_tiles(const grading::Run& ran, Size size, int row_bytes) {
  const unsigned long long one_by_one = 2ULL * size.heads * size.length * size.length * row_bytes;
  grading::expect_at_most(ran, "global_load_bytes", one_by_one / 8,
                          "Load each tile of keys and values once for a block, into shared memory. "
                          "16 queries to a block are enough.");
}
