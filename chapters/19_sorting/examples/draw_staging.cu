// figure: figures/staging.svg
// Draws how the middle tile of three goes through shared memory, with digits of two bits.
#include <algorithm>
#include <numeric>

#include "../../10_shared_memory/examples/svg.hpp"

constexpr int kTile = 10;
constexpr int kCount = 3 * kTile;
constexpr int kCell = 20;
constexpr int kDigits[kCount] = {1, 3, 0, 2, 2, 0, 1, 3, 1, 0, 2, 0, 3, 1, 0,
                                 2, 3, 0, 1, 2, 3, 1, 2, 0, 3, 1, 1, 2, 3, 0};

int left_of(int i) { return 100 + i * kCell; }

int main(int argc, char** argv) {
  const char* const colours[] = {kBlue, kOrange, "#c5e8c0", "#e3cdf0"};
  Svg svg(argc, argv, left_of(kCount) + 14, 250);
  svg.label(50, 55, "input");
  svg.label(50, 135, "staged");
  svg.label(50, 225, "result");
  const char* const tiles[] = {"tile 0", "tile 1", "tile 2"};
  for (int tile = 0; tile < 3; ++tile) {
    svg.label(left_of(tile * kTile + kTile / 2), 26, tiles[tile]);
    if (tile > 0) svg.line(left_of(tile * kTile), 12, left_of(tile * kTile), 40);
  }

  int order[kCount];
  std::iota(order, order + kCount, 0);
  std::stable_sort(order, order + kCount, [](int a, int b) { return kDigits[a] < kDigits[b]; });
  int slot = kTile;
  for (int place = 0; place < kCount; ++place) {
    const int i = order[place];
    const bool is_ours = i / kTile == 1;
    const char* const colour = is_ours ? colours[kDigits[i]] : kGrey;
    svg.cell(left_of(i), 40, kCell, colour, kDigits[i]);
    svg.cell(left_of(place), 210, kCell, colour, kDigits[i]);
    if (!is_ours) continue;
    svg.cell(left_of(slot), 120, kCell, colour, kDigits[i]);
    svg.line(left_of(i) + kCell / 2, 40 + kCell, left_of(slot) + kCell / 2, 120);
    svg.line(left_of(slot) + kCell / 2, 120 + kCell, left_of(place) + kCell / 2, 210);
    ++slot;
  }
  return svg.finish();
}
