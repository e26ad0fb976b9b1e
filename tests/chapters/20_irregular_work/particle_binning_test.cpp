#include "particle_binning.hpp"

#include <grading/grading.hpp>

using namespace grading;

namespace {

// Coordinates are sixteenths, so whether a distance is below 1 does not depend on rounding.
constexpr int kSteps = 16;

std::vector<float2> scattered(int n, int low, int high) {
  const auto draw = [&] { return random_int(low * kSteps, high * kSteps - 1) / float{kSteps}; };
  std::vector<float2> positions(n);
  for (float2& p : positions) p = {draw(), draw()};
  return positions;
}

Run check_counts(const std::vector<float2>& positions, int side) {
  const int n = static_cast<int>(positions.size());
  std::vector<int> expected(n);
  std::vector<float> xs;
  std::vector<float> ys;
  for (int i = 0; i < n; ++i) {
    const float2 p = positions[i];
    xs.push_back(p.x);
    ys.push_back(p.y);
    for (int j = 0; j < i; ++j) {
      const double dx = positions[j].x - p.x;
      const double dy = positions[j].y - p.y;
      if (dx * dx + dy * dy >= 1) continue;
      ++expected[i];
      ++expected[j];
    }
  }
  const DeviceArray<float2> device_positions(positions);
  const auto neighbours = DeviceArray<int>::poisoned(n);
  const auto scratch = DeviceArray<int>::uninitialized(binning_scratch_size(n, side));
  show_input("x", xs);
  show_input("y", ys);

  Run ran = run([&] {
    count_neighbours(device_positions.data(), n, side, neighbours.data(), scratch.data());
  });

  expect_equal("neighbours", neighbours, expected);
  return ran;
}

void check_scattered(int n, int side) {
  with_case(text(counted(n, "particle"), " and side = ", side),
            [&] { check_counts(scattered(n, 0, side), side); });
}

}  // namespace

GRADED_TEST(CountsInSmallWorlds, 2) {
  check_scattered(5, 1);
  check_scattered(8, 2);
  check_scattered(33, 4);
  for (const int n : {0, 1}) check_scattered(n, 3);
  with_case("two particles on one spot, and a third exactly 1 away", [] {
    check_counts({{1, 1.5f}, {2, 1.5f}, {1, 1.5f}}, 3);
  });
}

GRADED_TEST(CountsInLargerWorlds, 2) {
  check_scattered(257, 9);
  check_scattered(601, 32);
  check_scattered(1000, 70);
}

GRADED_TEST(ACellMayBeCrowded, 1) {
  with_case("300 of 400 particles in the last cell", [] {
    std::vector<float2> positions = scattered(100, 0, 6);
    for (const float2 p : scattered(300, 5, 6)) positions.push_back(p);
    check_counts(positions, 6);
  });
}

GRADED_TEST(WorkIsLinearInTheParticles, 5) {
  const std::string counter = "unoptimised_thread_instructions";
  const std::string advice =
      "Each particle seems to look at others that are far away, or at all the cells. Sort the "
      "particles into cells of 1 x 1, and search only the nine cells around each.";
  unsigned long long smaller = 0;
  with_case("512 particles and side = 16", [&] {
    const Run ran = check_counts(scattered(512, 0, 16), 16);
    expect_at_most(ran, counter, 5000 * 512, advice);
    smaller = ran.counter(counter);
  });
  with_case("2048 particles and side = 32, which may take five times the work of 512", [&] {
    expect_at_most(check_counts(scattered(2048, 0, 32), 32), counter, 5 * smaller, advice);
  });
}
