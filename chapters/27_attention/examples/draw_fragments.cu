// figure: figures/fragments.svg
// Draws which lane holds each element of two results of mma, and of one fragment of a.
#include "../../26_neural_networks/examples/svg.hpp"

constexpr int kPair = 36;  // The width of two elements.
constexpr int kRow = 18;
constexpr int kTop = 56;

// An 8 x 8 quarter, in which each lane has two neighbours in a row.
void draw_quarter(Svg& svg, int left, int top, const char* colour) {
  for (int lane = 0; lane < 32; ++lane) {
    svg.box(left + lane % 4 * kPair, top + lane / 4 * kRow, kPair, kRow,
            lane / 4 == 1 ? kOrange : colour, std::to_string(lane));
  }
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, 720, 410);
  for (int half = 0; half < 2; ++half) {
    const int results = 20 + half * (4 * kPair + 12);
    const int operand = 412 + half * 4 * kPair;
    for (int lower = 0; lower < 2; ++lower) {
      const char* colour = half == lower ? kPaleBlue : "white";
      const int top = kTop + lower * 8 * kRow;
      const int caption = lower == 0 ? kTop - 8 : kTop + 16 * kRow + 18;
      draw_quarter(svg, results, top, colour);
      draw_quarter(svg, operand, top, colour);
      const std::string c = "c[" + std::to_string(half) + "][";
      svg.label(results + 2 * kPair, caption,
                c + std::to_string(2 * lower) + "], " + c + std::to_string(2 * lower + 1) + "]",
                "middle", 12);
      svg.label(operand + 2 * kPair, caption, "a[" + std::to_string(2 * half + lower) + "]",
                "middle", 12);
    }
  }
  svg.label(170, 22, "Two results of 16 x 8 floats");
  svg.label(556, 22, "One operand of 16 x 16 halves");
  svg.arrow(334, kTop + 8 * kRow, 64, 0);
  svg.label(366, kTop + 8 * kRow - 10, "pack");
  svg.label(
      360, 394,
      "Each box is two elements, and shows their lane. Lanes 4 to 7 share the two orange rows.");
  return svg.finish();
}
