#include "merge_path.hpp"

#include <algorithm>
#include <climits>
#include <grading/grading.hpp>

using namespace grading;

namespace {

constexpr int kCounted = 60000;

std::vector<int> sorted_ints(int count, int low, int high) {
  std::vector<int> keys = random_ints(count, low, high);
  std::sort(keys.begin(), keys.end());
  return keys;
}

Sorted view_of(const DeviceArray<int>& keys) {
  return {keys.data(), static_cast<int>(keys.size())};
}

std::string sizes_of(const std::vector<int>& a, const std::vector<int>& b) {
  return text(counted(a.size(), "key"), " in a and ", b.size(), " in b");
}

void check_cuts(const std::vector<int>& a, const std::vector<int>& b, int step) {
  std::vector<int> expected = {0};
  for (size_t i = 0, j = 0; i + j < a.size() + b.size();) {
    ++(j == b.size() || (i < a.size() && a[i] <= b[j]) ? i : j);
    if ((i + j) % step == 0 || i + j == a.size() + b.size()) expected.push_back(i);
  }
  with_case(text(sizes_of(a, b), ", and step = ", step), [&] {
    const DeviceArray<int> device_a(a);
    const DeviceArray<int> device_b(b);
    const auto cuts = DeviceArray<int>::poisoned(expected.size());
    const Run ran =
        run([&] { find_cuts(view_of(device_a), view_of(device_b), step, cuts.data()); });
    expect_equal("cuts", cuts, expected);
    expect_kernel_wrote(ran, "cuts", cuts);
  });
}

Run check_merge(const std::vector<int>& a, const std::vector<int>& b) {
  std::vector<int> expected(a.size() + b.size());
  std::merge(a.begin(), a.end(), b.begin(), b.end(), expected.begin());
  Run ran;
  with_case(sizes_of(a, b), [&] {
    const DeviceArray<int> device_a(a);
    const DeviceArray<int> device_b(b);
    const auto out = DeviceArray<int>::poisoned(expected.size());
    const auto scratch = DeviceArray<int>::uninitialized(merge_scratch_size(expected.size()));
    ran =
        run([&] { merge_path(view_of(device_a), view_of(device_b), out.data(), scratch.data()); });
    expect_equal("out", out, expected);
    expect_kernel_wrote(ran, "out", out);
  });
  return ran;
}

Run check_loads(const std::vector<int>& a, const std::vector<int>& b) {
  Run ran = check_merge(a, b);
  expect_at_most(ran, "global_load_sectors", 2 * kCounted / 8,
                 "Search global memory only for the ends of a tile, of 2000 keys or so. Then load "
                 "the tile's keys side by side, and do the rest in shared memory.");
  expect_blocks(ran, 5);
  return ran;
}

}  // namespace

GRADED_TEST(FindsTheCuts, 2) {
  check_cuts({2, 3, 7}, {1, 5, 6, 9}, 1);
  check_cuts({4, 6, 8, 9, 11}, {5}, 1);
  check_cuts({}, {1, 2, 3}, 2);
  check_cuts({1, 2, 3}, {}, 2);
  check_cuts(sorted_ints(700, -99999, 99999), sorted_ints(324, -99999, 99999), 4);
}

GRADED_TEST(CutsBetweenEqualKeysInFavourOfA, 1) {
  check_cuts({5, 5}, {5, 5}, 1);
  check_cuts(sorted_ints(40, 0, 5), sorted_ints(61, 0, 5), 3);
}

GRADED_TEST(MergesArraysOfAnyLength, 3) {
  check_merge({7}, {});
  check_merge({}, {7});
  check_merge({INT_MIN, 0, INT_MAX}, {INT_MIN, -1, 1, INT_MAX});
  check_merge(sorted_ints(33, -99, 99), sorted_ints(257, -99, 99));
  check_merge(sorted_ints(9001, -9999, 9999), sorted_ints(7000, -9999, 9999));
  with_case("few different keys",
            [] { check_merge(sorted_ints(4000, 0, 2), sorted_ints(4192, 0, 2)); });
  with_case("all of b before all of a",
            [] { check_merge(sorted_ints(8000, 1, 9999), sorted_ints(8001, -9999, 0)); });
}

GRADED_TEST(LoadsEachSectorAboutOnce, 2) {
  require_emulator("count sectors");
  check_loads(sorted_ints(kCounted / 2, 0, 999999), sorted_ints(kCounted / 2, 0, 999999));
  with_case("all of b between two neighbours in a", [] {
    check_loads(sorted_ints(100, -999999, 999999), sorted_ints(kCounted - 100, 0, 99));
  });
}

GRADED_TEST(StoresWholeSectors, 2) {
  require_emulator("count sectors");
  const Run ran =
      check_loads(sorted_ints(kCounted / 3, 0, 999999), sorted_ints(2 * kCounted / 3, 0, 999999));
  expect_at_most(ran, "global_store_sectors", kCounted / 8 * 3 / 2,
                 "A thread's merged keys are neighbours, so the lanes of a warp store far apart. "
                 "Put the keys into shared memory first, and copy them out side by side.");
}
