#include "bitonic_warp.hpp"

#include <algorithm>
#include <climits>
#include <grading/grading.hpp>

using namespace grading;

namespace {

constexpr Shape kCountedShape{32, 1000};

Run check_keys(Shape shape, const std::vector<int>& in) {
  std::vector<int> expected = in;
  for (auto row = expected.begin(); row != expected.end(); row += shape.width) {
    std::sort(row, row + shape.width);
  }
  const DeviceArray<int> device_in(in);
  const auto out = DeviceArray<int>::poisoned(in.size());
  show_input("in", in);

  Run ran = run([&] { bitonic_warp(device_in.data(), out.data(), shape.height, shape.width); });

  expect_equal("out", out, expected, shape);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

Run check_rows(Shape shape) { return check_keys(shape, random_ints(shape.count())); }

Run check_registers(Shape shape) {
  Run ran = check_rows(shape);
  for (const char* counter : {"global_load_bytes", "global_store_bytes"}) {
    expect_at_most(ran, counter, sizeof(int) * shape.count(),
                   "Load a row once, sort it in registers, and store it once.");
  }
  for (const char* counter : {"shared_store_requests", "local_store_requests"}) {
    expect_at_most(ran, counter, 0,
                   "Give each lane one key in a plain variable, and pass keys by shuffles.");
  }
  expect_coalesced(ran);
  expect_blocks(ran, 5);
  return ran;
}

}  // namespace

GRADED_TEST(SortsRowsOf32, 3) { for_each_shape({{32, 1}, {32, 3}, {32, 70}}, check_rows); }

GRADED_TEST(SortsShorterRows, 2) {
  for_each_shape({{1, 1}, {2, 3}, {5, 2}, {17, 9}, {31, 33}}, check_rows);
  with_case("the largest and smallest ints among the keys", [] {
    check_keys({7, 1}, {INT_MAX, 3, INT_MIN, INT_MAX - 1, -1, INT_MAX, INT_MIN + 1});
  });
}

GRADED_TEST(KeepsTheKeysInRegisters, 2) {
  require_emulator("count loads and stores");
  for_each_shape({kCountedShape}, check_registers);
}

GRADED_TEST(TakesFewShuffles, 3) {
  require_emulator("count shuffles");
  for_each_shape({kCountedShape}, [](Shape shape) {
    expect_at_most(check_registers(shape), "warp_operations", 20ULL * shape.height,
                   "The bitonic network for 32 keys has 15 stages, of one shuffle each.");
  });
}
