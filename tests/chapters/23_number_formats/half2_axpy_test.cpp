#include "half2_axpy.hpp"

#include <cmath>

#include "halves.hpp"

using namespace grading;

namespace {

Run check_axpy(int n) {
  const half a = random_halves(1, 1.5f, 3)[0];
  const std::vector<half> x = random_halves(n, 1, 8);
  const std::vector<half> before = random_halves(n, -20, 20);
  std::vector<double> expected(n);
  std::vector<double> margins(n);
  for (int i = 0; i < n; ++i) {
    const double product = widened(a) * widened(x[i]);
    expected[i] = product + widened(before[i]);
    // A rounding of the product, and one of a sum that includes that error.
    margins[i] = 0x1.01p-11 * (product + std::abs(expected[i]));
  }
  const DeviceArray<half> device_x(x);
  const DeviceArray<half> y(before);
  show_input("x", x);
  show_input("y before", before);

  Run ran = run([&] { half2_axpy(a, device_x.data(), y.data(), n); });

  with_case(text("a = ", __half2float(a)), [&] { expect_within("y", y, expected, margins); });
  expect_kernel_wrote(ran, "y", y);
  return ran;
}

}  // namespace

GRADED_TEST(WorksForEvenLengths, 2) { for_each_size({0, 2, 8, 64, 1002, 4096}, check_axpy); }

GRADED_TEST(WorksForOddLengths, 3) { for_each_size({1, 3, 31, 33, 513, 2049, 200003}, check_axpy); }

GRADED_TEST(MovesHalvesInPairs, 5) {
  for_each_size({16385}, [](int n) {
    const Run ran = check_axpy(n);
    expect_at_most(ran, "global_load_requests", 560,
                   "Copy each pair into a half2 variable, through a pointer of that type. Only "
                   "what is left over at the end should go singly.");
    expect_at_most(ran, "global_store_requests", 280, "Store each pair as one half2.");
    expect_coalesced(ran);
    expect_blocks(ran, 2);
  });
}
