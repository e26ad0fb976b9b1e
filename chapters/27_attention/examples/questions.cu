// The answers to the lesson's questions.
#include <cmath>
#include <cstdio>

int main() {
  constexpr double kMiB = 1 << 20;
  constexpr double kGiB = 1 << 30;
  constexpr double kLength = 32768;
  std::printf("[1]\nscores %g MiB, the four others together %g MiB\n", 2 * kLength * kLength / kMiB,
              4 * 2 * kLength * 128 / kMiB);

  const double shrink = std::exp(1.0 - 3.0);
  std::printf("[2]\n%.2f\n", (20 * shrink + 40) / (2 * shrink + 1));

  std::printf("[3]\n");
  for (const int length : {256, 4096}) {
    const int tiles = length / 64;
    std::printf("length %4d: %4d of %4d\n", length, tiles * (tiles + 1) / 2, tiles * tiles);
  }

  const double bytes = 32 * 8 * kLength * 2 * 128 * 2;
  std::printf("[4]\n%g GiB, so at most %.0f tokens a second\n", bytes / kGiB, 3e12 / bytes);
}
