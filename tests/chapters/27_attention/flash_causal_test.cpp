#include "flash_causal.hpp"

#include "attending.hpp"

using namespace grading;

namespace {

constexpr int kRowBytes = kHeadSize * sizeof(float);

Run check(Size size, bool is_causal, Ranges ranges = kOrdinary) {
  const auto attend = [&](auto... arguments) { flash_causal(arguments..., is_causal); };
  return check_attention<float>(attend, kHeadSize, size, ranges, is_causal);
}

}  // namespace

GRADED_TEST(NoQuerySeesALaterKey, 3) {
  for_each_of({{1, 1}, {1, 2}, {3, 5}, {2, 33}, {1, 131}}, [](Size size) { check(size, true); });
  with_case("is_causal = false", [] {
    for_each_of({{2, 5}}, [](Size size) { check(size, false); });
  });
}

GRADED_TEST(SurvivesHugeScores, 2) {
  for_extremes({1, 37}, [](Size size, Ranges ranges) { check(size, true, ranges); });
}

GRADED_TEST(SkipsTheMaskedTiles, 5) {
  require_emulator("count what a kernel does");
  for_each_of({{1, 256}}, [](Size size) {
    const Run masked = check(size, true);
    const Run whole = check(size, false);
    expect_no_stored_scores(masked, size, kRowBytes);
    expect_shared_tiles(whole, size, kRowBytes);
    for (const char* counter : {"global_load_bytes", "float_instructions"}) {
      expect_at_most(masked, counter, whole.counter(counter) * 85 / 100,
                     "That is 85% of its count with no mask. End the loop over tiles once the "
                     "keys are past the block's last query.");
    }
  });
}
