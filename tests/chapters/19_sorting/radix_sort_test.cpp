#include "radix_sort.hpp"

#include <grading/grading.hpp>

#include "pairs.hpp"
#include "work.hpp"

using namespace grading;

namespace {

Run check_sort(const std::vector<unsigned>& keys, bool has_values) {
  const int n = static_cast<int>(keys.size());
  Run ran;
  with_case(text("n = ", n, has_values ? "" : " and no values"), [&] {
    const auto scratch = DeviceArray<unsigned>::uninitialized(sort_scratch_size(n));
    ran = check_order(keys, has_values, UINT_MAX,
                      [&](auto... arrays) { radix_sort(arrays..., n, scratch.data()); });
  });
  return ran;
}

}  // namespace

GRADED_TEST(SortsByAllFourBytes, 2) {
  check_sort({7}, true);
  check_sort({65536, 2, UINT_MAX, 256, 0, 0x80000000, 257, 1}, true);
  check_sort(random_keys(1000), true);
}

GRADED_TEST(KeepsTheOrderOfEqualKeys, 1) { check_sort(random_keys(8192, 0x81010301), true); }

GRADED_TEST(SortsKeysWithoutValues, 1) { check_sort(random_keys(9001), false); }

GRADED_TEST(DoesNotRelyOnTheOrderOfTickets, 2) {
  require_emulator("count atomics");
  constexpr int kCount = 12288;
  expect_no_tickets(check_sort(random_keys(kCount, 0x03030303), true), kCount, 4);
}

GRADED_TEST(StoresRunsOfKeys, 4) {
  require_emulator("count sectors");
  constexpr int kCount = 24000;
  const Run ran = check_sort(random_keys(kCount), true);
  expect_at_most(ran, "global_store_sectors", 20 * kCount / 8,
                 "Order a tile in shared memory first, and let neighbouring lanes store "
                 "neighbouring slots: the keys, and then the values. A tile needs 2048 keys or "
                 "more, or its runs of one digit are shorter than a sector.");
  expect_little_work(ran, kCount, 384, "Each of the four passes can work as radix_pass does.");
  expect_blocks(ran, 3);
}
