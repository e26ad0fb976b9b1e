#include "grid_barrier.hpp"

#include <cfloat>
#include <grading/grading.hpp>

using namespace grading;

namespace {

Run check_gossip(int n, int rounds) {
  const std::vector<float> start = random_floats(n);
  const std::vector<int> heard = random_ints(n, 0, n - 1);
  std::vector<double> expected(start.begin(), start.end());
  for (int round = 0; round < rounds; ++round) {
    const std::vector<double> before = expected;
    for (int i = 0; i < n; ++i) expected[i] = (before[i] + before[heard[i]]) / 2;
  }
  const DeviceArray<float> opinions(start);
  const auto spare = DeviceArray<float>::uninitialized(n);
  const DeviceArray<int> friends(heard);

  Run ran = run([&] { gossip(opinions.data(), spare.data(), friends.data(), n, rounds); });

  // No opinion exceeds 1 in size. A round adds one rounding, and a mean makes no error larger.
  expect_within("opinions", opinions, expected, std::vector<double>(n, rounds * FLT_EPSILON));
  return ran;
}

void for_rounds(int n, int rounds, void (*also)(const Run&)) {
  with_case(text("n = ", n, ", rounds = ", rounds), [&] { also(check_gossip(n, rounds)); });
}

void expect_cooperative(const Run& ran) {
  only_launch(ran);
  expect(ran.count_calls("cudaLaunchCooperativeKernel") == 1,
         "The results are right, but only cudaLaunchCooperativeKernel makes sure that all the "
         "blocks run at once.\nIn an ordinary launch, blocks that wait for each other may hang.");
  if (on_emulator()) expect_blocks(ran, 8);
}

}  // namespace

REQUIRED_TEST(StillGossipsRightly) {
  for (const int n : {1, 33, 1100}) {
    for (const int rounds : {1, 2, 5}) for_rounds(n, rounds, [](const Run&) {});
  }
}

GRADED_TEST(MakesOneCooperativeLaunch, 6) {
  for_rounds(40'000, 3, expect_cooperative);
  // More people than any card holds threads, which would take the emulator too long.
  if (!on_emulator()) for_rounds(1'000'003, 12, expect_cooperative);
}

GRADED_TEST(FitsOnASmallCard, 4) {
  use_machine("two_cards");
  with_case("a card that holds 14,336 threads", [] { for_rounds(40'001, 4, expect_cooperative); });
}
