// figure: figures/tiles.svg
// Draws one block of attention in the third of its six rounds.
#include "../../26_neural_networks/examples/svg.hpp"

int main(int argc, char** argv) {
  constexpr int kTiles = 6;
  constexpr int kTile = 44;
  constexpr int kThin = 26;
  constexpr int kLeft = 100;
  constexpr int kTop = 110;
  constexpr int kRight = kLeft + kTiles * kTile;
  constexpr int kBottom = kTop + kTiles * kTile;
  constexpr int kBlock = 3;
  constexpr int kRound = 2;
  Svg svg(argc, argv, 720, 410);
  for (int i = 0; i < kTiles; ++i) {
    const char* passing = i == kRound ? kBlue : i < kRound ? kPaleBlue : "white";
    const char* staying = i == kBlock ? kOrange : "white";
    svg.box(kLeft + i * kTile, kTop - 2 * kThin - 24, kTile, kThin, passing);
    svg.box(kLeft + i * kTile, kTop - kThin - 16, kTile, kThin, passing);
    svg.box(kLeft - kThin - 16, kTop + i * kTile, kThin, kTile, staying);
    svg.box(kRight + 16, kTop + i * kTile, kThin, kTile, staying);
    for (int j = 0; j < kTiles; ++j) {
      const char* colour = i != kBlock || j > kRound ? "white" : j == kRound ? kGreen : kGrey;
      svg.box(kLeft + j * kTile, kTop + i * kTile, kTile, kTile, colour);
    }
  }
  svg.arrow(kLeft + (kRound + 1) * kTile + 6, kTop + kBlock * kTile + kTile / 2, 3 * kTile - 14, 0);
  svg.label(kLeft - 10, kTop - kThin - 32, "keys", "end");
  svg.label(kLeft - 10, kTop - 24, "values", "end");
  svg.label(kLeft - 16 - kThin / 2, kBottom + 20, "queries");
  svg.label((kLeft + kRight) / 2, kBottom + 20, "scores: never stored");
  svg.label(kRight + 16 + kThin / 2, kBottom + 20, "out");

  const char* const key[][3] = {{kOrange, "one block's queries and sums", "kept from start to end"},
                                {kBlue, "this round's keys and values", "in shared memory"},
                                {kGreen, "this round's scores", "in registers"},
                                {kPaleBlue, "earlier keys and values", "overwritten"},
                                {kGrey, "earlier scores", "added in, and forgotten"}};
  int top = kTop + 6;
  for (const auto& entry : key) {
    svg.box(450, top, 18, 18, entry[0]);
    svg.label(478, top + 14, entry[1], "start");
    svg.label(478, top + 31, entry[2], "start", 12);
    top += 54;
  }
  return svg.finish();
}
