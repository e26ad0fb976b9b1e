#include "softmax_online.hpp"

#include "softmaxes.hpp"

using namespace grading;

namespace {

Run check_reads(Shape shape) {
  Run ran = check_softmax(softmax_online, shape);
  expect_traffic(ran, "global_load_bytes", shape, 2,
                 "Find the maximum and the sum in the same pass. When the maximum rises, scale the "
                 "sum down to match.");
  expect_traffic(ran, "global_store_bytes", shape, 1, "Store only the finished results.");
  return ran;
}

}  // namespace

GRADED_TEST(WorksForRowsOfAnyLength, 1) {
  for_each_shape(kRowShapes, [](Shape shape) { check_softmax(softmax_online, shape); });
}

GRADED_TEST(SurvivesHugeAndTinyElements, 1) { check_extreme_rows(softmax_online); }

GRADED_TEST(MinusInfinityGetsNoShare, 1) { check_masked_rows(softmax_online); }

GRADED_TEST(ReadsEachRowAtMostTwice, 5) { for_each_shape({kCountedRows, kLongRow}, check_reads); }

GRADED_TEST(ThreadsShareTheTwoReads, 2) { check_sharing(check_reads); }
