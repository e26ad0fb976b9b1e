#include "fuse_elementwise.hpp"

#include <cfloat>
#include <cmath>
#include <grading/grading.hpp>

using namespace grading;

namespace {

Run check_step(int n) {
  const std::vector<float> settings = random_floats(3, 0.25f, 0.9f);
  const Settings s = {settings[0], settings[1], settings[2]};
  const std::vector<float> w = random_floats(n), v = random_floats(n), g = random_floats(n);
  std::vector<double> new_w(n), new_v(n), margins(n);
  for (int i = 0; i < n; ++i) {
    new_v[i] = double{s.momentum} * v[i] + g[i] + double{s.decay} * w[i];
    new_w[i] = w[i] - s.rate * new_v[i];
    // Six roundings, each by half an epsilon of no more than the sum of the terms' sizes.
    margins[i] = 3 * FLT_EPSILON * (2 * std::abs(w[i]) + std::abs(v[i]) + std::abs(g[i]));
  }
  const DeviceArray<float> weights(w), velocities(v), gradients(g);

  Run ran = run([&] { descend(weights.data(), velocities.data(), gradients.data(), n, s); });

  expect_within("velocities", velocities, new_v, margins);
  expect_within("weights", weights, new_w, margins);
  expect_equal("gradients", gradients, g);
  return ran;
}

void expect_fused(const Run& ran) {
  only_launch(ran);
  for (const Call& call : ran.calls) {
    expect(!contains(call.name, "cudaMalloc"),
           text("The results are right, but you still call ", call.name,
                ".\nWhat passes from one step to the next belongs in a local variable."));
  }
}

}  // namespace

REQUIRED_TEST(StillTakesTheRightStep) { for_each_size({0, 1, 4, 31, 33, 258, 1025}, check_step); }

GRADED_TEST(NeedsOneLaunchAndNoAllocation, 4) {
  for_each_size({1000, 10003}, [](int n) { expect_fused(check_step(n)); });
}

GRADED_TEST(MovesEachByteOnce, 6) {
  require_emulator("count the bytes that a kernel moves");
  for_each_size({kLargeSize}, [](int n) {
    const Run ran = check_step(n);
    expect_fused(ran);
    expect_at_most(ran, "global_load_bytes", 3 * sizeof(float) * n,
                   "Every use of an array's element is a load. Load each into a variable, once, "
                   "and do not read back what you have just stored.");
    expect_at_most(ran, "global_store_bytes", 2 * sizeof(float) * n,
                   "Store only the new weight and the new velocity, once each.");
    expect_at_most(ran, "atomics", 0, "An element has one owner, so it needs no atomic.");
    expect_coalesced(ran);
    expect_blocks(ran, 16);
  });
}
