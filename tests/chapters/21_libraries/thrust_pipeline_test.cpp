#include "thrust_pipeline.hpp"

#include <algorithm>
#include <cmath>
#include <grading/grading.hpp>

using namespace grading;

namespace {

constexpr int kLong = 20'000;

Run check_track(int n) {
  std::vector<float> x = random_exact_floats(n);
  const std::vector<float> y = random_exact_floats(n);
  // A last step that is lost would otherwise vanish in the margin of a long sum.
  if (n % 2 == 1) x.back() = 1000;
  double total = 0;
  double longest = 0;
  for (int i = 1; i < n; ++i) {
    const double length = std::hypot<double>(x[i] - x[i - 1], y[i] - y[i - 1]);
    total += length;
    longest = std::max(longest, length);
  }
  const DeviceArray<float> device_x(x);
  const DeviceArray<float> device_y(y);
  Steps steps = {};

  Run ran = run([&] { steps = measure_track(device_x.data(), device_y.data(), n); });

  // A length is rounded a few times. A library's sum passes it through at most some dozens of
  // additions, since each thread has few terms and a tree joins the threads.
  constexpr double kRounding = 0x1p-24;
  expect_value_near("The total", steps.total, total, {0, 128 * kRounding});
  expect_value_near("The longest step", steps.longest, longest, {0, 8 * kRounding});
  if (n < 2) return ran;
  expect(!ran.launches.empty(), "Your code launched no kernel. Thrust has to work on the device.");
  expect(!on_emulator() || ran.counter("own_launches") == 0,
         "The result is right, but your code launched a kernel of its own. Here Thrust is to do "
         "all the work.");
  return ran;
}

void expect_no_array(const Run& ran) {
  const std::string advice =
      "An array seems to hold the steps, or a copy of the points. Let the reduction work out each "
      "step as it needs it, through an iterator or a function object.";
  expect_at_most(ran, "bytes_allocated", 64 << 10, advice);
  expect_at_most(ran, "global_store_bytes", 4 << 10, advice);
}

}  // namespace

// There are few tests, because each has to load Thrust's kernels again.
GRADED_TEST(MeasuresTracksOfAnyLength, 5) {
  for_each_size({0, 1, 2, 3, 31, 257, 1000, 10'001}, check_track);
}

GRADED_TEST(StoresNoArrayOfSteps, 3) {
  for_each_size({kLong}, [](int n) { expect_no_array(check_track(n)); });
}

GRADED_TEST(MakesOnePass, 2) {
  for_each_size({kLong}, [](int n) {
    const Run ran = check_track(n);
    expect_no_array(ran);
    expect_at_most(ran, "global_load_bytes", 20 * n,
                   "A step needs four floats. Carry the total and the longest through one "
                   "reduction together.");
  });
}
