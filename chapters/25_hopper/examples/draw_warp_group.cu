// figure: figures/warp_group.svg
// Draws what one wgmma of 64 x 128 x 16 reads, and where its sums are.
#include "../../24_tensor_cores/examples/svg.hpp"

constexpr int kScale = 2;
constexpr int kTop = 62;

void draw_strip(Svg& svg, int left, int rows, const char* name) {
  svg.label(left, kTop - 12, name);
  for (int k = 0; k < 64; k += 16) {
    svg.box(left + k * kScale, kTop, 16 * kScale, rows * kScale, k == 16 ? kColours[4] : kGrey,
            std::to_string(k));
  }
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, 720, 335);
  svg.label(10, 22, "In shared memory, 64 terms wide");
  draw_strip(svg, 10, 64, "a: 64 rows");
  draw_strip(svg, 160, 128, "bt: 128 rows");
  svg.label(10, 215, "One wgmma reads");
  svg.label(10, 233, "the 16 terms from");
  svg.label(10, 251, "k = 16 of both.");

  constexpr int kLeft = 385;
  svg.label(kLeft, 22, "In registers");
  svg.label(kLeft, kTop - 12, "sums: 64 rows of 128");
  for (int warp = 0; warp < 4; ++warp) {
    svg.label(kLeft - 56, kTop + warp * 40 + 25, "warp " + std::to_string(warp));
    for (int j = 0; j < 16; ++j) {
      svg.box(kLeft + j * 20, kTop + warp * 40, 20, 40, kColours[warp], std::to_string(j));
    }
  }
  svg.outline(kLeft + 2 * 20, kTop + 3 * 40, 20, 40);
  svg.label(kLeft, 248, "Each box is a fragment of 16 x 8.");
  svg.label(kLeft, 268, "The outlined one is sums[2] in warp 3,");
  svg.label(kLeft, 288, "and each of its lanes has four floats of it.");
  return svg.finish();
}
