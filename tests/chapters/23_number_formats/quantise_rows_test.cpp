#include "quantise_rows.hpp"

#include <algorithm>
#include <cmath>
#include <grading/grading.hpp>

using namespace grading;

namespace {

// The task fixes every rounding, so the reference is in floats too, and there is no tolerance.
Run check_codes(const std::vector<float>& values, Shape shape) {
  std::vector<signed char> expected_codes(values.size());
  std::vector<float> expected_scales(shape.height);
  for (int row = 0; row < shape.height; ++row) {
    const int start = row * shape.width;
    float peak = 0;
    for (int i = start; i < start + shape.width; ++i) peak = std::max(peak, std::abs(values[i]));
    expected_scales[row] = peak / 127;
    for (int i = start; peak > 0 && i < start + shape.width; ++i) {
      expected_codes[i] = static_cast<signed char>(std::lrint(values[i] * (127 / peak)));
    }
  }
  const DeviceArray<float> in(values);
  // No code is -128.
  const DeviceArray<signed char> codes(std::vector<signed char>(values.size(), -128));
  const auto scales = DeviceArray<float>::poisoned(shape.height);

  Run ran = run(
      [&] { quantise_rows(in.data(), codes.data(), scales.data(), shape.height, shape.width); });

  expect_equal("scales", scales, expected_scales);
  show_input("in", values);
  expect_equal("codes", codes, expected_codes, shape);
  expect_kernel_wrote(ran, "scales", scales);
  return ran;
}

// Rows differ greatly in size, and the peak of every other one is negative.
Run check_shape(Shape shape) {
  std::vector<float> values = random_floats(shape.count());
  for (int row = 0; row < shape.height; ++row) {
    const auto start = values.begin() + row * shape.width;
    start[random_int(0, shape.width - 1)] = row % 2 == 0 ? -1.25f : 1.5f;
    const int exponent = random_int(-12, 12);
    std::for_each(start, start + shape.width, [&](float& v) { v = std::ldexp(v, exponent); });
  }
  return check_codes(values, shape);
}

// Each row is its peak, then the values that belong half way between two codes.
void check_ties(const std::vector<float>& peaks) {
  std::vector<float> values;
  for (const float peak : peaks) {
    values.push_back(peak);
    for (int k = 0; k < 127; ++k) values.push_back((k % 4 < 2 ? 1 : -1) * (k + 0.5f) * peak / 127);
  }
  check_codes(values, {128, static_cast<int>(peaks.size())});
}

}  // namespace

GRADED_TEST(QuantisesEachRowByItsPeak, 4) {
  for_each_shape({{4, 1}, {8, 3}, {36, 7}, {4, 35}, {132, 9}, {1028, 3}, {4100, 2}}, check_shape);
}

GRADED_TEST(RoundsExactlyAsTheTaskSays, 2) {
  with_case("values exactly half way between two codes", [] { check_ties({127, 254}); });
  with_case("values within a rounding of half way, where the order of operations shows",
            [] { check_ties(random_floats(16, 1, 100)); });
}

GRADED_TEST(HandlesZerosAndExtremes, 1) {
  with_case("a row of zeros, a tiny row and a huge one", [] {
    std::vector<float> values = random_floats(12, 1, 2);
    for (int c = 0; c < 4; ++c) {
      values[c] = 0;
      values[4 + c] *= 0x1p-100f;
      values[8 + c] *= -0x1p99f;
    }
    check_codes(values, {4, 3});
  });
}

GRADED_TEST(ReadsAlongRowsAndFindsEachPeakOnce, 3) {
  for_each_shape({{1024, 64}}, [](Shape shape) {
    const Run ran = check_shape(shape);
    expect_coalesced(ran);
    expect_at_most(ran, "global_load_bytes", 13 * shape.count(),
                   "Find each row's peak once, and share it among the row's threads.");
    expect_blocks(ran, 8);
  });
}
