#include "mixed_precision_dot.hpp"

#include <cmath>

#include "halves.hpp"

using namespace grading;

namespace {

Run check_product(const std::vector<half>& a, const std::vector<half>& b) {
  const int n = static_cast<int>(a.size());
  std::vector<double> expected(1);
  double magnitudes = 0;
  for (int i = 0; i < n; ++i) {
    expected[0] += widened(a[i]) * widened(b[i]);
    magnitudes += std::abs(widened(a[i]) * widened(b[i]));
  }
  const DeviceArray<half> device_a(a);
  const DeviceArray<half> device_b(b);
  const auto result = DeviceArray<float>::poisoned(1);

  Run ran = run([&] { mixed_precision_dot(device_a.data(), device_b.data(), result.data(), n); });

  expect_within("result", result, expected, {0x1p-16 * magnitudes});
  if (n == 0) return ran;
  expect_kernel_wrote(ran, "result", result);
  // A 0 may be sent, to clear the result.
  expect(!on_emulator() || expected[0] == 0 || !host_sent(ran, result.to_host()),
         "The result is right, but the host worked it out and sent it to the device.");
  return ran;
}

// Even a half can multiply these, and add a few dozen of the products.
std::vector<half> small_whole_numbers(int n) {
  std::vector<half> values;
  for (const int value : random_ints(n, 1, 4)) values.push_back(__int2half_rn(value));
  return values;
}

void check_range(const std::string& description, float low, float high) {
  with_case(description, [&] {
    for_each_size({1, 8, 257}, [&](int n) {
      check_product(random_halves(n, low, high), random_halves(n, low, high));
    });
  });
}

}  // namespace

GRADED_TEST(MultipliesSmallWholeNumbers, 2) {
  for_each_size(kSizes,
                [](int n) { check_product(small_whole_numbers(n), small_whole_numbers(n)); });
}

GRADED_TEST(KeepsProductsThatAHalfCannotHold, 3) {
  check_range("products above 65504", 260, 400);
  check_range("products too small for a half", 0.0001f, 0.00015f);
  check_range("products that have more digits than a half", -2, 2);
}

GRADED_TEST(KeepsSmallTermsBesideLargeOnes, 2) {
  with_case("small terms among large ones", [] {
    for_each_size({16, 1000, 20002}, [](int n) {
      // Beside 4096, a half has no room for anything under 2. The factors make each product exact.
      std::vector<half> a = random_halves(n, 0.25f, 0.5f);
      std::vector<half> b(n, __float2half(2));
      for (int i = 0; i < n; i += 11) a[i] = __float2half(2048);
      check_product(a, b);
    });
  });
}

GRADED_TEST(LoadsPairsAndStoresNoCopy, 3) {
  const auto check = [](int n) {
    return check_product(random_halves(n, -200, 400), random_halves(n, -200, 400));
  };
  for_each_size({65537}, [&](int n) {
    const Run ran = check(n);
    expect_at_most(ran, "global_store_bytes", 4096,
                   "Convert in registers, and add the products as they are made. An array of "
                   "floats throws away what the halves had saved.");
    expect_at_most(ran, "global_load_requests", 2200, "Load two halves at once, as a half2.");
    expect_at_most(ran, "atomics", 256, "Add up each block first, as in chapter 11.");
    expect_coalesced(ran);
    expect_blocks(ran, 4);
  });
  // Long enough for the rules to tell a grid that grows from a handful of blocks.
  for_each_size({350003}, check);
}
