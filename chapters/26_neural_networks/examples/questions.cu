// The answers to the lesson's questions.
#include <cmath>
#include <cstdio>

int main() {
  std::printf("[1]\n%.2f\n", 3 * std::exp(5.0 - 7.0) + 2);

  const double gap = 20 - 10;
  const double share = 2.0 / 4;
  std::printf("[2]\ncount 4, mean %g, squares %g\n", 10 + gap * share,
              2 + 2 + gap * gap * 2 * share);

  std::printf("[3]\n%.2f\n", -std::log(1.0 / 96));

  constexpr long long kRowStride = 1000;
  std::printf("[4]\nstarts at %lld, strides 1 and %lld\n", 10 * kRowStride, 2 * kRowStride);
}
