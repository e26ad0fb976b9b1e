#include "release_acquire.hpp"

#include <algorithm>
#include <grading/grading.hpp>

using namespace grading;

namespace {

// A row's parent is at most `reach` rows before it, so 1 makes a chain, and 0 only roots.
Run check_tree(int rows, int reach) {
  const Shape shape = {kWidth, rows};
  const std::vector<int> own = random_ints(shape.count(), 1, 99);
  std::vector<int> family(rows, kRoot), expected = own;
  for (int row = 1; row < rows && reach > 0; ++row) {
    family[row] = std::max(kRoot, row - random_int(1, reach));
    if (family[row] == kRoot) continue;
    const int* above = &expected[family[row] * kWidth];
    for (int x = 0; x < kWidth; ++x) {
      expected[row * kWidth + x] += std::min(above[x], above[(x + 1) % kWidth]);
    }
  }
  const DeviceArray<int> parents(family), costs(own);
  const DeviceArray<int> ready(std::vector<int>(rows, 0)), tickets(std::vector<int>{0});
  const auto totals = DeviceArray<int>::poisoned(shape.count());

  Run ran = run([&] {
    cheapest_ways(parents.data(), costs.data(), totals.data(), rows, ready.data(), tickets.data());
  });

  expect_equal("totals", totals, expected, shape);
  expect_kernel_wrote(ran, "totals", totals);
  return ran;
}

void check_one_launch(int rows, int reach) {
  with_case(text(rows, " rows, each at most ", reach, " after its parent"), [&] {
    const Run ran = check_tree(rows, reach);
    expect(only_launch(ran).blocks() > 1,
           "The totals are right, but one block found them all, and the rest of the GPU was idle.");
  });
}

}  // namespace

REQUIRED_TEST(StillCopiesTheCostsOfRoots) {
  for (const int rows : {1, 5}) with_case(counted(rows, "root"), [&] { check_tree(rows, 0); });
}

GRADED_TEST(FollowsAChainInOneLaunch, 4) {
  with_case("a root and its child", [] { check_tree(2, 1); });
  check_one_launch(33, 1);
}

GRADED_TEST(FollowsABranchingTreeInOneLaunch, 4) {
  check_one_launch(33, 4);
  // A GPU shows a missing wait only if many blocks are under way together.
  check_one_launch(on_emulator() ? 257 : 20011, 40);
}

GRADED_TEST(WaitsOnlyForBlocksThatHaveStarted, 2) {
  take_turns(Turns::OneAtATime);
  set_step_limit(10'000'000);
  with_case("200 rows, and room for one block at a time", [] {
    const Run ran = check_tree(200, 9);
    only_launch(ran);
    expect(ran.launches[0].blocks() >= 16, "Full marks need at least 16 blocks for 200 rows.");
  });
}
