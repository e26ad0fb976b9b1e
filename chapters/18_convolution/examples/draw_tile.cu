// figure: figures/tile.svg
// Draws a tile with a halo of two, and the slots that a column of four pixels needs. Then prints
// what the halo costs in blocks of several shapes.
#include "../../10_shared_memory/examples/svg.hpp"

constexpr int kRadius = 2;
constexpr int kWidth = 8;
constexpr int kHeight = 6;
constexpr int kCell = 26;

// One thread has `pixels` pixels of one column. Each slot shows how many of their windows hold it.
void draw_panel(Svg& svg, int left, int pixels, const char* title, const char* caption) {
  const int middle = left + (kWidth / 2 + kRadius) * kCell;
  svg.label(middle, 24, title);
  for (int y = -kRadius; y < kHeight + kRadius; ++y) {
    for (int x = -kRadius; x < kWidth + kRadius; ++x) {
      int uses = 0;
      for (int own = 1; own <= pixels; ++own) {
        uses += std::abs(x - 1) <= kRadius && std::abs(y - own) <= kRadius;
      }
      const bool is_halo = x < 0 || x >= kWidth || y < 0 || y >= kHeight;
      const bool is_result = x == 1 && y >= 1 && y <= pixels;
      const char* const colour = is_result ? "#8fd488" : is_halo ? kOrange : kBlue;
      svg.cell(left + (x + kRadius) * kCell, 36 + (y + kRadius) * kCell, kCell, colour,
               uses > 0 ? uses : -1);
    }
  }
  svg.label(middle, 60 + (kHeight + 2 * kRadius) * kCell, caption);
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, 700, 336);
  draw_panel(svg, 20, 1, "One pixel for each thread", "25 loads for 1 result");
  draw_panel(svg, 368, 4, "A column of four", "40 loads for 4 results");

  std::printf("a block's pixels   radius 1   radius 3   radius 8\n");
  const int shapes[][2] = {{256, 1}, {32, 8}, {16, 16}, {32, 32}, {128, 32}};
  for (const auto& [width, height] : shapes) {
    std::printf("%11d x %2d", width, height);
    for (const int radius : {1, 3, 8}) {
      std::printf("%11.2f", 1.0 * (width + 2 * radius) * (height + 2 * radius) / (width * height));
    }
    std::printf("\n");
  }
  return svg.finish();
}
