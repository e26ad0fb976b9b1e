#include "radix_pass.hpp"

#include <grading/grading.hpp>

#include "pairs.hpp"
#include "work.hpp"

using namespace grading;

namespace {

constexpr int kCount = 32000;

Run check_pass(const std::vector<unsigned>& keys, bool has_values, int shift) {
  const int n = static_cast<int>(keys.size());
  Run ran;
  with_case(text("n = ", n, ", shift = ", shift, has_values ? "" : " and no values"), [&] {
    const auto scratch = DeviceArray<int>::uninitialized(pass_scratch_size(n));
    ran = check_order(keys, has_values, 255u << shift,
                      [&](auto... arrays) { radix_pass(arrays..., n, shift, scratch.data()); });
  });
  return ran;
}

}  // namespace

GRADED_TEST(OrdersByTheDigit, 1) {
  check_pass({7}, true, 0);
  check_pass({3, 255, 0, 258, 1}, true, 0);
  check_pass({UINT_MAX, 0x80000000, 0x7fffffff, 0x01000000, 5}, true, 24);
}

GRADED_TEST(KeepsTheOrderOfEqualDigits, 2) {
  for (const int n : {31, 33, 257, 1000}) check_pass(random_keys(n, 0x3ff), true, 8);
  check_pass(std::vector<unsigned>(700, UINT_MAX), true, 16);
}

GRADED_TEST(WorksAcrossTiles, 2) {
  check_pass(random_keys(8192), true, 16);
  check_pass(random_keys(10003, 0x81ffffff), true, 24);
  check_pass(random_keys(9001), false, 0);
}

GRADED_TEST(DoesNotRelyOnTheOrderOfTickets, 3) {
  require_emulator("count atomics");
  expect_no_tickets(check_pass(random_keys(kCount, 0xff03ffff), true, 16), kCount, 1);
}

GRADED_TEST(DoesLittleWorkForEachKey, 2) {
  require_emulator("count requests");
  const Run ran = check_pass(random_keys(kCount), true, 8);
  expect_little_work(ran, kCount, 96,
                     "Keep a counter for each warp and digit. Then a key need only be compared "
                     "with the others in its row, which one match or eight ballots can do.");
  expect_blocks(ran, 4);
}
