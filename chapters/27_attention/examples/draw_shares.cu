// figure: figures/shares.svg
// Draws which tiles of scores the blocks take: under a causal mask, and for one new token.
#include "../../26_neural_networks/examples/svg.hpp"

int main(int argc, char** argv) {
  constexpr int kTiles = 5;
  constexpr int kTile = 44;
  constexpr int kCell = kTile / 4;
  constexpr int kTop = 44;
  Svg svg(argc, argv, 720, 330);

  svg.label(80 + kTiles * kTile / 2, 26, "A whole text, with a causal mask");
  for (int i = 0; i < kTiles; ++i) {
    const int top = kTop + i * kTile;
    svg.label(72, top + 27, "block " + std::to_string(i), "end", 12);
    for (int j = 0; j < kTiles; ++j)
      svg.box(80 + j * kTile, top, kTile, kTile, j < i ? kGreen : "white");
    for (int cell = 0; cell < 16; ++cell) {
      svg.box(80 + i * kTile + cell % 4 * kCell, top + cell / 4 * kCell, kCell, kCell,
              cell % 4 <= cell / 4 ? kGreen : kGrey);
    }
  }

  constexpr int kLeft = 390;
  constexpr int kPart = 60;
  svg.label(kLeft + kTiles * kPart / 2, 26, "One new token: a single row");
  for (int j = 0; j < kTiles; ++j) {
    const int left = kLeft + j * kPart;
    svg.label(left + kPart / 2, kTop + 22, "block " + std::to_string(j), "middle", 12);
    svg.box(left, kTop + 30, kPart, kCell, kGreen);
    svg.arrow(left + kPart / 2, kTop + 45, 0, 26);
    svg.box(left + 8, kTop + 75, kPart - 16, 24, kOrange, "part");
    svg.arrow(left + kPart / 2, kTop + 103, 0, 26);
  }
  svg.box(kLeft, kTop + 133, kTiles * kPart, 30, kPaleBlue, "a second launch merges them");
  svg.arrow(kLeft + kTiles * kPart / 2, kTop + 167, 0, 26);
  svg.box(kLeft + kTiles * kPart / 2 - 22, kTop + 196, 44, 24, kOrange, "out");

  const char* const key[][2] = {
      {kGreen, "counts"}, {kGrey, "computed, but masked"}, {"white", "skipped"}};
  const int lefts[] = {80, 180, 380};
  for (int i = 0; i < 3; ++i) {
    svg.box(lefts[i], 292, 16, 16, key[i][0]);
    svg.label(lefts[i] + 24, 305, key[i][1], "start");
  }
  return svg.finish();
}
