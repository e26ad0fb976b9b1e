#include "layernorm.hpp"

#include "rows.hpp"

using namespace grading;

namespace {

Run check_rows(Shape shape, float centre, float spread, float epsilon = 1e-5f) {
  const std::vector<float> values = rows_around(shape, centre, spread);
  const std::vector<float> weights = random_floats(shape.width, 0.5f, 2);
  const std::vector<float> biases = random_floats(shape.width);
  std::vector<double> expected;
  std::vector<double> margins;
  for (int y = 0; y < shape.height; ++y) {
    const float* row = &values[y * shape.width];
    double mean = 0;
    double variance = 0;
    for (int x = 0; x < shape.width; ++x) mean += static_cast<double>(row[x]) / shape.width;
    for (int x = 0; x < shape.width; ++x) variance += std::pow(row[x] - mean, 2) / shape.width;
    const double deviation = std::sqrt(variance + epsilon);
    // A float holds the mean only to its last few bits, which the division magnifies.
    const double roundings = 8 * std::abs(mean) / deviation + 16 + shape.width / 32.0;
    for (int x = 0; x < shape.width; ++x) {
      const double normal = (row[x] - mean) / deviation;
      expected.push_back(normal * weights[x] + biases[x]);
      margins.push_back(FLT_EPSILON * roundings * (1 + std::abs(normal)) * weights[x]);
    }
  }
  const DeviceArray<float> in(values);
  const DeviceArray<float> weight(weights);
  const DeviceArray<float> bias(biases);
  const auto out = DeviceArray<float>::poisoned(shape.count());

  Run ran = run([&] {
    layernorm(in.data(), weight.data(), bias.data(), out.data(), shape.width, shape.height,
              epsilon);
  });

  explain_lone_nan(out, "If two of them are merged, the share is 0 over 0.");
  show_input("in", values);
  expect_within("out", out, expected, shape, margins);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

Run check_reads(Shape shape) {
  Run ran = check_rows(shape, 3000, 1);
  expect_traffic(ran, "global_load_bytes", shape, 4,
                 "That allows each element two loads, and one each of its weight and bias. Find "
                 "the mean and the variance in the same pass.");
  return ran;
}

}  // namespace

GRADED_TEST(NormalisesRowsOfAnyLength, 2) {
  for_each_shape(kRowShapes, [](Shape shape) { check_rows(shape, 2, 3); });
  with_case("elements near 0, and epsilon = 0.01", [] { check_rows({33, 2}, 0, 0.1f, 0.01f); });
}

GRADED_TEST(SurvivesALargeMeanWithASmallSpread, 4) {
  for_each_shape({{5, 2}, {300, 3}, {4099, 2}}, [](Shape shape) { check_rows(shape, -3000, 1); });
}

GRADED_TEST(ReadsEachRowAtMostTwice, 3) { for_each_shape({kCountedRows, kLongRow}, check_reads); }

GRADED_TEST(ThreadsShareEachRow, 1) { check_sharing(check_reads); }
