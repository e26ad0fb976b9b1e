#include "top_k.hpp"

#include <algorithm>
#include <cmath>
#include <grading/grading.hpp>

#include "work.hpp"

using namespace grading;

namespace {

constexpr int kCounted = 100000;

Run check_top(const std::vector<float>& scores, int k) {
  const int n = static_cast<int>(scores.size());
  std::vector<float> expected(k);
  std::partial_sort_copy(scores.begin(), scores.end(), expected.begin(), expected.end(),
                         std::greater<>());
  Run ran;
  with_case(text("n = ", n, " and k = ", k), [&] {
    const DeviceArray<float> device_scores(scores);
    const auto top = DeviceArray<float>::poisoned(k);
    const auto scratch = DeviceArray<float>::uninitialized(top_scratch_size(n));
    ran = run([&] { top_k(device_scores.data(), n, k, top.data(), scratch.data()); });
    expect_equal("top", top, expected);
    expect_kernel_wrote(ran, "top", top);
    expect_equal("scores", device_scores, scores);
  });
  return ran;
}

void check_one_read(const std::vector<float>& scores) {
  const Run ran = check_top(scores, 32);
  expect_at_most(ran, "global_load_bytes", 5ULL * kCounted,
                 "Read each score once, and keep the best so far in registers. A second launch "
                 "should have only a few scores from each block to read.");
  expect_coalesced(ran);
  expect_blocks(ran, 5);
  expect_little_work(ran, kCounted, 48,
                     "Take a whole row of 32 scores at a time. Sorting it takes 15 shuffles, and "
                     "combining it with the best so far takes 6.");
}

}  // namespace

GRADED_TEST(FindsTheLargestOfAFew, 2) {
  check_top({-7}, 1);
  check_top({2, 9, -4, 9, 5}, 3);
  check_top({-INFINITY, 1, INFINITY, -INFINITY}, 4);
  check_top(random_floats(32, -99, -1), 32);
  check_top(random_exact_floats(33), 32);
  check_top(random_exact_floats(1000), 10);
}

GRADED_TEST(FindsThemWhereverTheyLie, 3) {
  check_top(random_floats(20003), 32);
  with_case("the best scores side by side at the end", [] {
    std::vector<float> scores = random_floats(9001);
    for (int i = 8950; i < 9001; ++i) scores[i] += 2;
    check_top(scores, 31);
  });
  with_case("the best scores 512 apart, all in one lane", [] {
    std::vector<float> scores = random_floats(16384);
    for (int i = 5; i < 16384; i += 512) scores[i] += 2;
    check_top(scores, 20);
  });
}

GRADED_TEST(ReadsTheScoresOnce, 5) {
  require_emulator("count loads");
  std::vector<float> scores = random_floats(kCounted);
  check_one_read(scores);
  std::sort(scores.begin(), scores.end());
  with_case("rising scores", [&] { check_one_read(scores); });
}
