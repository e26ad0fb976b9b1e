// The answers to the lesson's questions.
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

int main() {
  // The standard library's rule for the type of a sum is Thrust's too.
  const std::vector<float> halves(8, 0.5f);
  // NOLINTNEXTLINE(bugprone-fold-init-type): that is the question.
  const auto sum = [&](auto start) { return std::accumulate(halves.begin(), halves.end(), start); };
  std::printf("[1]\nfrom 0: %d\nfrom 0.0f: %g\n", sum(0), sum(0.0f));

  constexpr int kThreads = 128;
  constexpr int kEach = 8;
  std::printf("[2]\nblocked: thread %d\nstriped: thread %d\n", 300 / kEach, 300 % kThreads);

  constexpr int kWidth = 100;
  std::printf("[3]\nstarts at cell %d, leading dimension %d\n", 2 * kWidth + 5, kWidth);

  const double trials = 1e6 * std::pow(0.001 / 0.00001, 2);
  std::printf("[4]\n%.0f trials\n", trials);
}
