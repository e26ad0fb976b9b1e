// figure: figures/box.svg
// Draws a box that overhangs its matrix, and what arrives in shared memory.
#include "../../24_tensor_cores/examples/svg.hpp"

constexpr int kWide = 28;
constexpr int kHigh = 26;
constexpr int kTop = 40;

int main(int argc, char** argv) {
  Svg svg(argc, argv, 720, 250);
  svg.label(10, 26, "Global memory: 6 rows of 12");
  svg.label(485, 26, "Shared memory: 4 rows of 8");
  for (int y = 0; y < 7; ++y) {
    for (int x = 0; x < 16; ++x) {
      const bool exists = x < 12 && y < 6;
      const bool is_in_box = x >= 8 && y >= 3;
      const std::string value = std::to_string(exists ? 100 * y + x : 0);
      const char* colour = exists && is_in_box ? kColours[0] : kGrey;
      if (exists) svg.box(10 + x * kWide, kTop + y * kHigh, kWide, kHigh, colour, value);
      if (!is_in_box) continue;
      svg.box(485 + (x - 8) * kWide, kTop + (y - 3) * kHigh, kWide, kHigh,
              exists ? colour : "white", value);
    }
  }
  svg.outline(10 + 8 * kWide, kTop + 3 * kHigh, 8 * kWide, 4 * kHigh);
  svg.outline(485, kTop, 8 * kWide, 4 * kHigh);
  svg.label(10 + 8 * kWide, kTop + 7 * kHigh + 18, "The box at column 8, row 3");
  svg.label(485, kTop + 4 * kHigh + 20, "All 128 bytes count.");
  return svg.finish();
}
