// figure: figures/fragments.svg
// Draws which lane holds each element of the three matrices of mma.sync.m16n8k16.
#include "svg.hpp"

constexpr int kCell = 18;
constexpr int kShown = 5;

// One 8 x 8 quarter, which takes two elements from each lane.
void draw_quarter(Svg& svg, int left, int top, int colour, bool is_transposed) {
  for (const bool outlines : {false, true}) {
    for (int lane = 0; lane < 32; ++lane) {
      const int along = lane % 4 * 2 * kCell;
      const int line = lane / 4 * kCell;
      const int x = left + (is_transposed ? line : along);
      const int y = top + (is_transposed ? along : line);
      const int width = is_transposed ? kCell : 2 * kCell;
      const int height = 3 * kCell - width;
      if (!outlines) svg.box(x, y, width, height, kColours[colour], std::to_string(lane));
      if (outlines && lane == kShown) svg.outline(x, y, width, height);
    }
  }
}

int main(int argc, char** argv) {
  constexpr int kQuarter = 8 * kCell;
  constexpr int kTop = 36;
  constexpr int kBelow = kTop + 2 * kQuarter + 14;
  Svg svg(argc, argv, 720, 440);
  const auto key = [&](int x, int row, int colour, const std::string& name) {
    svg.box(x, kBelow + 24 * row, kCell, kCell, kColours[colour]);
    svg.label(x + 26, kBelow + 24 * row + 14, name);
  };
  svg.label(10, 24, "a: 16 rows of 16 terms");
  for (int i = 0; i < 4; ++i) {
    draw_quarter(svg, 10 + i / 2 * kQuarter, kTop + i % 2 * kQuarter, i, false);
    key(10 + i / 2 * kQuarter, i % 2, i, "a[" + std::to_string(i) + "]");
  }
  svg.label(340, 24, "b: 16 terms, 8 columns");
  svg.label(540, 24, "sums: 16 rows of 8");
  for (int i = 0; i < 2; ++i) {
    draw_quarter(svg, 340, kTop + i * kQuarter, i, true);
    key(340, i, i, "b" + std::to_string(i));
    draw_quarter(svg, 540, kTop + i * kQuarter, i, false);
    key(540, i, i, i == 0 ? "sums[0], sums[1]" : "sums[2], sums[3]");
  }
  svg.label(10, 420,
            "Each box is two neighbouring elements, and shows their lane. Lane 5's are outlined.");
  return svg.finish();
}
