#include "softmax_stable.hpp"

#include "softmaxes.hpp"

using namespace grading;

GRADED_TEST(SurvivesHugeAndTinyElements, 4) { check_extreme_rows(softmax_stable); }

GRADED_TEST(WorksForRowsOfAnyLength, 3) {
  for_each_shape(kRowShapes, [](Shape shape) { check_softmax(softmax_stable, shape); });
}

GRADED_TEST(MinusInfinityGetsNoShare, 1) { check_masked_rows(softmax_stable); }

GRADED_TEST(ThreadsShareEachRow, 2) {
  check_sharing([](Shape shape) { return check_softmax(softmax_stable, shape); });
}
