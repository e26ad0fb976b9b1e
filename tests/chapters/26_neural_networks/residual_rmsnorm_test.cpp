#include "residual_rmsnorm.hpp"

#include "rows.hpp"

using namespace grading;

namespace {

Run check_rows(Shape shape, float spread = 3, float epsilon = 1e-5f) {
  const std::vector<float> changes = rows_around(shape, spread / 2, spread);
  const std::vector<float> before = rows_around(shape, 0, spread);
  const std::vector<float> weights = random_floats(shape.width, 0.5f, 2);
  std::vector<float> sums;
  for (size_t i = 0; i < shape.count(); ++i) sums.push_back(before[i] + changes[i]);
  std::vector<double> expected;
  for (int y = 0; y < shape.height; ++y) {
    const float* row = &sums[y * shape.width];
    double mean_square = 0;
    for (int x = 0; x < shape.width; ++x) mean_square += std::pow(row[x], 2) / shape.width;
    for (int x = 0; x < shape.width; ++x) {
      expected.push_back(row[x] / std::sqrt(mean_square + epsilon) * weights[x]);
    }
  }
  const DeviceArray<float> change(changes);
  const DeviceArray<float> residual(before);
  const DeviceArray<float> weight(weights);
  const auto out = DeviceArray<float>::poisoned(shape.count());

  Run ran = run([&] {
    residual_rmsnorm(change.data(), residual.data(), weight.data(), out.data(), shape.width,
                     shape.height, epsilon);
  });

  expect_equal("residual", residual, sums, shape);
  // No term is negative, so nothing cancels. A lane may add width / 32 of them.
  expect_near("out", out, expected, shape, {0, FLT_EPSILON * (16 + shape.width / 32.0)});
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

Run check_one_read(Shape shape) {
  Run ran = check_rows(shape);
  expect_traffic(ran, "global_load_bytes", shape, 3,
                 "That allows one load each of change, residual and weight. Keep the sums in "
                 "registers or shared memory until the row's scale is known.");
  expect_traffic(ran, "global_store_bytes", shape, 2, "Store residual once, and out once.");
  expect_at_most(ran, "local_store_requests", 0,
                 "Local memory is as far away as global memory. An array stays in registers only "
                 "if every loop over it has a constant length, and is unrolled.");
  return ran;
}

}  // namespace

GRADED_TEST(AddsAndNormalisesRowsOfAnyLength, 3) {
  for_each_shape(kRowShapes, [](Shape shape) { check_rows(shape); });
  for_each_shape({{kLongestRow, 2}}, [](Shape shape) { check_rows(shape); });
  with_case("elements near 0, and epsilon = 0.01", [] { check_rows({33, 2}, 0.1f, 0.01f); });
}

GRADED_TEST(ReadsEachElementOnce, 5) {
  for_each_shape({kCountedRows, {kLongestRow, 2}}, check_one_read);
}

GRADED_TEST(ThreadsShareTheOneRead, 2) { check_sharing(check_one_read); }
