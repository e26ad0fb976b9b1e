#include "flash_tensor_cores.hpp"

#include "attending.hpp"

using namespace grading;

namespace {

constexpr int kRowBytes = kWideHeadSize * sizeof(half);

Run check(Size size, Ranges ranges = kOrdinary) {
  return check_attention<half>(flash_tensor_cores, kWideHeadSize, size, ranges);
}

}  // namespace

GRADED_TEST(AttendsAtAnyLength, 3) {
  for_each_of({{1, 1}, {2, 19}, {1, 131}}, [](Size size) { check(size); });
}

GRADED_TEST(SurvivesHugeScores, 1) { for_extremes({1, 77}, check); }

GRADED_TEST(BothProductsStayOnTensorCores, 6) {
  for_each_of({{1, 128}}, [](Size size) {
    const Run ran = check(size);
    const unsigned long long needed = 2ULL * size.length * size.length * kWideHeadSize;
    const unsigned long long done = ran.counter("matrix_multiply_adds");
    expect(done >= needed, text("The result is right, but tensor cores did ", done, " of the ",
                                needed, " multiply-adds in the two products. Use mma for both."));
    expect_no_stored_scores(ran, size, kRowBytes);

    const auto both = [&](const std::string& what) {
      return ran.counter("shared_load_" + what) + ran.counter("shared_store_" + what);
    };
    if (both("bank_conflicts") > both("wavefronts") / 10) expect_no_bank_conflicts(ran);
  });
}
