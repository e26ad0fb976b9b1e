// figure: figures/path.svg
// Draws the path of a merge, and cuts it into parts of four. Then prints what each guess at the
// middle cut would compare.
#include "../../10_shared_memory/examples/svg.hpp"

constexpr int kA[] = {1, 2, 4, 5, 7, 8, 12, 13, 17};
constexpr int kB[] = {3, 6, 9, 10, 11, 14, 15};
constexpr int kCountA = 9;
constexpr int kCountB = 7;
constexpr int kPart = 4;
constexpr int kCell = 36;

int x_of(int i) { return 90 + i * kCell; }
int y_of(int j) { return 84 + j * kCell; }

int main(int argc, char** argv) {
  Svg svg(argc, argv, 700, 356);
  svg.label(x_of(0) - 14, 44, "a");
  svg.label(44, y_of(0) - 8, "b");
  for (int i = 0; i < kCountA; ++i) svg.cell(x_of(i) + 4, 26, 28, kBlue, kA[i]);
  for (int j = 0; j < kCountB; ++j) svg.cell(30, y_of(j) + 4, 28, kOrange, kB[j]);
  for (int j = 0; j < kCountB; ++j) {
    for (int i = 0; i < kCountA; ++i) {
      svg.cell(x_of(i), y_of(j), kCell, kA[i] <= kB[j] ? "#e6f1fb" : "#fef3e0");
    }
  }

  svg.label(580, 44, "the result, in four parts");
  int i = 0;
  for (int k = 0; k < kCountA + kCountB; ++k) {
    const int j = k - i;
    const int top = 84 + k / kPart * 64;
    if (k % kPart == 0) {
      const int most = k < kCountA ? k : kCountA;
      const int least = k > kCountB ? k - kCountB : 0;
      svg.line(x_of(most), y_of(k - most), x_of(least), y_of(k - least));
      char name[48];
      std::snprintf(name, sizeof name, "k = %d, i = %d, j = %d", k, i, j);
      svg.label(580, top - 6, name);
    }
    const bool takes_a = j == kCountB || (i < kCountA && kA[i] <= kB[j]);
    for (int along = 0; along <= kCell; along += 4) {
      svg.cell(x_of(i) - 2 + (takes_a ? along : 0), y_of(j) - 2 + (takes_a ? 0 : along), 4, "#444");
    }
    if (k % kPart == 0) svg.cell(x_of(i) - 11, y_of(j) - 11, 22, "#8fd488", k);
    svg.cell(524 + k % kPart * 28, top, 28, takes_a ? kBlue : kOrange, takes_a ? kA[i] : kB[j]);
    i += takes_a;
  }

  constexpr int kCut = 2 * kPart;
  std::printf("guess i   first left in a   last taken from b   the guess is\n");
  for (int guess = kCut - kCountB; guess < kCut; ++guess) {
    const int left = kA[guess];
    const int taken = kB[kCut - 1 - guess];
    std::printf("%7d%18d%20d   %s\n", guess, left, taken,
                left <= taken ? "too small" : "large enough");
  }
  return svg.finish();
}
