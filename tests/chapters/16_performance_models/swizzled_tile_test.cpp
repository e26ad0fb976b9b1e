#include "swizzled_tile.hpp"

#include <algorithm>

#include "given_kernel.hpp"

using namespace grading;

namespace {

constexpr int kDays = 4 * kChunks;

Run check_tanks(int tanks) {
  const Shape shape = {kDays, tanks};
  const std::vector<float> values = random_exact_floats(shape.count());
  std::vector<double> expected(shape.count());
  for (std::size_t i = 0; i < shape.count(); ++i) {
    const double before = i % kDays == 0 ? 0 : expected[i - 1];
    expected[i] = std::clamp<double>(before + values[i], 0, kFull);
  }
  const DeviceArray<float> flows(values);
  const auto levels = DeviceArray<float>::poisoned(shape.count());

  Run ran = run_kernel(tank_kernel(), (tanks + kRows - 1) / kRows, kRows,
                       reinterpret_cast<const float4*>(flows.data()),
                       reinterpret_cast<float4*>(levels.data()), tanks);

  expect_equal("levels", levels, expected, shape);
  return ran;
}

}  // namespace

REQUIRED_TEST(StillFollowsEveryTank) {
  for (const int tanks : {1, 2, 9, 33, 128, 257, 1000}) {
    with_case(text("tanks = ", tanks), [&] { check_tanks(tanks); });
  }
}

REQUIRED_TEST(TakesNoMoreMemory) {
  const cudaFuncAttributes needs = attributes_of(tank_kernel());
  constexpr std::size_t kTileBytes = sizeof(float4) * kRows * kChunks;
  expect(needs.sharedSizeBytes <= kTileBytes,
         text("Your kernel has ", needs.sharedSizeBytes, " bytes of shared memory, and may have ",
              kTileBytes, ".\nIn place of padding the rows, change the order within each."));
  expect(needs.localSizeBytes == 0,
         "Your kernel has local memory. Does a local array have a computed index?");
}

GRADED_TEST(HasNoBankConflicts, 10) {
  require_emulator("count bank conflicts");
  constexpr int kTanks = 3 * kRows;
  constexpr int kWarps = kTanks / 32;
  with_case(text("tanks = ", kTanks), [] {
    const Run ran = check_tanks(kTanks);
    expect_no_bank_conflicts(ran);
    expect_coalesced(ran);
    for (const std::string direction : {"load", "store"}) {
      expect_at_most(ran, "global_" + direction + "_requests", kWarps * kChunks,
                     "Move each chunk once, with all the lanes of a warp at work.");
      expect_at_most(ran, "shared_" + direction + "_requests", 2 * kWarps * kChunks,
                     "Move whole chunks, with all the lanes of a warp at work. Using a member of "
                     "a float4 in the tile is an access of its own.");
    }
    expect(ran.counter("barriers") * (kRows / 32) + ran.counter("warp_operations") <= 2 * kWarps,
           "There are no conflicts, but a thread waits for others more than twice.\nKeep the "
           "three phases: fill the tile, go along the rows, and empty it.");
  });
}
