// figure: figures/warp_tile.svg
// Draws a block's tile, and which lane has each square of one of its warp tiles.
#include "svg.hpp"

constexpr int kLeft = 230;
constexpr int kTop = 56;
constexpr int kSquare = 30;

int main(int argc, char** argv) {
  Svg svg(argc, argv, 720, 355);
  svg.label(10, 22, "A block's tile of c");
  svg.label(10, 42, "128 rows of 128");
  for (int warp = 0; warp < 8; ++warp) {
    svg.box(10 + warp % 2 * 84, kTop + warp / 2 * 42, 84, 42, warp == 1 ? kColours[0] : kGrey,
            "warp " + std::to_string(warp));
  }
  svg.line(178, kTop, kLeft, kTop);
  svg.line(178, kTop + 42, kLeft, kTop + 8 * kSquare);

  svg.label(kLeft, 22, "A warp tile: 32 rows of 64");
  svg.label(kLeft, 42, "Each box is 4 x 4 cells, and shows the lane that has them.");
  for (int lane = 0; lane < 32; ++lane) {
    const int across = lane / 2 % 8;
    const int down = lane / 16 * 2 + lane % 2;
    for (int quarter = 0; quarter < 4; ++quarter) {
      svg.box(kLeft + (across + quarter % 2 * 8) * kSquare,
              kTop + (down + quarter / 2 * 4) * kSquare, kSquare, kSquare,
              lane < 3 ? kColours[lane + 1] : "white", std::to_string(lane));
    }
  }
  for (int quarter = 0; quarter < 4; ++quarter) {
    svg.outline(kLeft + quarter % 2 * 8 * kSquare, kTop + quarter / 2 * 4 * kSquare, 8 * kSquare,
                4 * kSquare, "#444");
  }
  svg.label(kLeft, 322, "Lanes 0 and 1 have the same columns, so they need the same b.");
  svg.label(kLeft, 342, "Lanes 0 and 2 have the same rows, so they need the same a.");
  return svg.finish();
}
