// figure: figures/swizzle.svg
// Draws where the 16-byte pieces of eight rows lie, without and with the swizzle.
#include "svg.hpp"

constexpr int kWide = 38;
constexpr int kHigh = 26;
constexpr int kTop = 62;
constexpr int kShown = 2;

void draw_rows(Svg& svg, int left, bool is_swizzled) {
  const auto place = [&](int piece, int row) { return is_swizzled ? piece ^ row : piece; };
  svg.label(left, 22, is_swizzled ? "Swizzled: at piece ^ row" : "Plain");
  for (int i = 0; i < 8; ++i) {
    svg.box(left + i * kWide, kTop - kHigh - 4, kWide, kHigh, "white",
            std::to_string(4 * i) + "-" + std::to_string(4 * i + 3));
  }
  for (int row = 0; row < 8; ++row) {
    for (int piece = 0; piece < 8; ++piece) {
      svg.box(left + place(piece, row) * kWide, kTop + row * kHigh, kWide, kHigh,
              piece == kShown ? kColours[1] : kGrey, std::to_string(piece));
    }
  }
  for (int row = 0; row < 8; ++row) {
    svg.outline(left + place(kShown, row) * kWide, kTop + row * kHigh, kWide, kHigh);
  }
  svg.label(
      left, kTop + 8 * kHigh + 24,
      is_swizzled ? "Piece 2 of every row: 1 wavefront" : "Piece 2 of every row: 8 wavefronts");
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, 720, 310);
  svg.label(10, kTop - 12, "banks");
  for (int row = 0; row < 8; ++row) {
    svg.label(10, kTop + row * kHigh + 18, "row " + std::to_string(row));
  }
  draw_rows(svg, 64, false);
  draw_rows(svg, 404, true);
  return svg.finish();
}
