#include "cub_block_collectives.hpp"

#include <algorithm>
#include <grading/grading.hpp>
#include <numeric>

using namespace grading;

namespace {

constexpr int kWalks = 16;

Run check_walks(Shape shape, int lowest_rise = -9, int highest_rise = 9) {
  const std::vector<int> rises = random_ints(shape.count(), lowest_rise, highest_rise);
  std::vector<int> expected = rises;
  for (auto row = expected.begin(); row != expected.end(); row += shape.width) {
    const auto end = std::partial_sum(row, row + shape.width, row);
    const int lowest = *std::min_element(row, end);
    std::for_each(row, end, [&](int& height) { height -= lowest; });
  }
  const DeviceArray<int> device_rises(rises);
  const auto heights = DeviceArray<int>::poisoned(shape.count());
  show_input("rises", rises);

  Run ran = run([&] {
    heights_above_lowest(device_rises.data(), heights.data(), shape.height, shape.width);
  });

  expect_equal("heights", heights, expected, shape);
  expect_kernel_wrote(ran, "heights", heights);
  if (shape.height > 0) only_launch(ran);
  return ran;
}

void for_shapes(const std::vector<Shape>& shapes) {
  for_each_shape(shapes, [](Shape shape) { check_walks(shape); });
}

Run check_accesses() {
  Run ran = check_walks({kLongestWalk, kWalks});
  for (const char* counter : {"global_load_bytes", "global_store_bytes"}) {
    expect_at_most(ran, counter, kWalks * kLongestWalk * sizeof(int),
                   "Keep the walk in registers from the load to the store.");
  }
  expect_coalesced(ran);
  return ran;
}

}  // namespace

GRADED_TEST(FindsTheHeightsOfOneWalk, 2) { for_shapes({{1}, {4}, {31}, {257}, {kLongestWalk}}); }

GRADED_TEST(FindsThoseOfManyWalks, 2) { for_shapes({{5, 0}, {5, 3}, {33, 40}, {1001, 9}}); }

GRADED_TEST(SpareStepsDoNotCount, 1) {
  with_case("walks that only go up", [] { check_walks({37, 2}, 1, 1000); });
  with_case("walks that only go down", [] { check_walks({37, 2}, -1000, -1); });
}

GRADED_TEST(AccessesAreCoalesced, 3) {
  with_case(text(kWalks, " walks of 1024 steps"), check_accesses);
}

GRADED_TEST(ThreadsHaveSeveralSteps, 2) {
  with_case(text(kWalks, " walks of 1024 steps"), [] {
    const Run ran = check_accesses();
    const std::string advice =
        "Give each thread an array of steps, and pass the whole array to cub::BlockScan. Then only "
        "one total from each thread has to cross the block.";
    expect_at_most(ran, "barriers", 10 * kWalks, advice);
    expect_at_most(ran, "warp_operations", 160 * kWalks, advice);
  });
}
