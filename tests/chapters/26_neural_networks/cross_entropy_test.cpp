#include "cross_entropy.hpp"

#include "rows.hpp"

using namespace grading;

namespace {

// Each target's logit is lowered by `handicap`.
Run check_rows(Shape shape, float centre = 1, float handicap = 0) {
  std::vector<float> values = rows_around(shape, centre, 4);
  std::vector<int> wanted = random_ints(shape.height, 0, shape.width - 1);
  wanted.back() = shape.width - 1;
  for (int y = 0; y < shape.height; ++y) values[y * shape.width + wanted[y]] -= handicap;

  ExactSoftmax exact = exact_softmax(values, shape);
  std::vector<double> expected_losses;
  std::vector<double> loss_margins;
  std::vector<double> slopes = exact.shares;
  for (int y = 0; y < shape.height; ++y) {
    const int target = y * shape.width + wanted[y];
    expected_losses.push_back(exact.log_sums[y] - values[target]);
    // The sum's relative error is its logarithm's absolute one.
    const double sizes = std::abs(exact.log_sums[y]) + std::abs(values[target]);
    loss_margins.push_back(FLT_EPSILON * (32 + 2 * sizes + shape.width / 8.0));
    slopes[target] -= 1;
    exact.margins[target] += 4 * FLT_EPSILON;
  }
  for (double& slope : slopes) slope /= shape.height;
  for (double& margin : exact.margins) margin = margin / shape.height + FLT_MIN;
  const DeviceArray<float> logits(values);
  const DeviceArray<int> targets(wanted);
  const auto losses = DeviceArray<float>::poisoned(shape.height);
  const auto gradient = DeviceArray<float>::poisoned(shape.count());

  Run ran = run([&] {
    cross_entropy(logits.data(), targets.data(), losses.data(), gradient.data(), shape.width,
                  shape.height);
  });

  explain_lone_nan(losses, kEmptyMaximum);
  show_input("targets", wanted);
  expect_within("losses", losses, expected_losses, loss_margins);
  show_input("logits", values);
  expect_within("gradient", gradient, slopes, shape, exact.margins);
  expect_kernel_wrote(ran, "losses", losses);
  expect_kernel_wrote(ran, "gradient", gradient);
  return ran;
}

Run check_traffic(Shape shape) {
  Run ran = check_rows(shape);
  expect_traffic(ran, "global_store_bytes", shape, 1,
                 "Store no probabilities. Work each one out just before its gradient is stored.");
  expect_at_most(ran, "global_load_bytes",
                 shape.count() * sizeof(float) * 9 / 4 + shape.height * 2 * 1024 * sizeof(int),
                 "Two passes are enough: one for the maximum and the sum, as in softmax_online, "
                 "and one for the gradient.");
  return ran;
}

}  // namespace

GRADED_TEST(FindsLossesAndGradients, 3) {
  for_each_shape(kRowShapes, [](Shape shape) { check_rows(shape); });
}

GRADED_TEST(SurvivesHugeLogitsAndHopelessGuesses, 2) {
  for_each_shape({{3, 2}, {300, 3}}, [](Shape shape) {
    with_case("logits near 2000", [&] { check_rows(shape, 2000); });
    with_case("logits near -2000", [&] { check_rows(shape, -2000); });
    with_case("the target's logit far below the rest", [&] { check_rows(shape, 0, 200); });
  });
}

GRADED_TEST(StoresNoProbabilities, 4) { for_each_shape({kLongRow}, check_traffic); }

GRADED_TEST(ThreadsShareEachRow, 1) {
  check_sharing([](Shape shape) { return check_rows(shape); });
}
