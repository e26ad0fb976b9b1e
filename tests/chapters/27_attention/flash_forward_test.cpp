#include "flash_forward.hpp"

#include "attending.hpp"

using namespace grading;

namespace {

constexpr int kRowBytes = kHeadSize * sizeof(float);

Run check(Size size, Ranges ranges = kOrdinary) {
  return check_attention<float>(flash_forward, kHeadSize, size, ranges);
}

}  // namespace

GRADED_TEST(AttendsAtAnyLength, 3) {
  for_each_of({{1, 1}, {1, 2}, {3, 5}, {2, 33}, {1, 131}}, [](Size size) { check(size); });
}

GRADED_TEST(SurvivesHugeScores, 2) { for_extremes({1, 45}, check); }

GRADED_TEST(StoresNoScores, 3) {
  for_each_of({{1, 96}}, [](Size size) { expect_no_stored_scores(check(size), size, kRowBytes); });
}

GRADED_TEST(QueriesShareTheirTiles, 2) {
  for_each_of({{1, 96}}, [](Size size) {
    const Run ran = check(size);
    expect_no_stored_scores(ran, size, kRowBytes);
    expect_shared_tiles(ran, size, kRowBytes);
  });
  for_each_of({{4, 16}}, [](Size size) { expect_blocks(check(size), 4); });
}
