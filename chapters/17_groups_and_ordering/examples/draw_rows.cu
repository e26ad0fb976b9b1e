// figure: figures/rows.svg
// Draws which element each lane of a warp loads, when rows of 3 have a thread, a warp or a tile.
#include "../../10_shared_memory/examples/svg.hpp"

constexpr int kWidth = 3;
constexpr int kCell = 23;
constexpr int kLeft = 120;

void draw(Svg& svg, int top, const char* name, int size) {
  svg.label(kLeft / 2, top + 16, name);
  for (int lane = 0; lane < 32; ++lane) {
    const int row = lane / size;
    const int column = lane % size;
    const bool is_idle = column >= kWidth;
    const char* colour = is_idle ? "white" : row % 2 == 0 ? kBlue : kOrange;
    svg.cell(kLeft + lane * kCell, top, kCell, colour, is_idle ? -1 : row * kWidth + column);
  }
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, kLeft + 32 * kCell + 12, 180);
  svg.label(kLeft / 2, 28, "lane");
  for (int lane = 0; lane < 32; ++lane) svg.cell(kLeft + lane * kCell, 12, kCell, kGrey, lane);
  draw(svg, 56, "a thread a row", 1);
  draw(svg, 100, "a warp a row", 32);
  draw(svg, 144, "4 lanes a row", 4);
  return svg.finish();
}
