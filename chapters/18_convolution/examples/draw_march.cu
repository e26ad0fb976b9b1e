// figure: figures/march.svg
// Draws where one thread finds the seven cells of its star, in one round of a march.
#include "../../10_shared_memory/examples/svg.hpp"

int main(int argc, char** argv) {
  constexpr int kWidth = 6;
  constexpr int kHeight = 4;
  constexpr int kCell = 26;
  constexpr int kOwnX = 5;
  constexpr int kOwnY = 1;
  const char* const layers[] = {"layer z - 1", "layer z, in the tile", "layer z + 1"};
  const char* const names[] = {"behind", "here", "ahead"};
  const char* const ages[] = {"loaded two rounds ago", "loaded in the last round", "loaded now"};

  Svg svg(argc, argv, 720, 290);
  for (int layer = 0; layer < 3; ++layer) {
    const int left = 44 + layer * 238;
    svg.label(left + kWidth * kCell / 2, 24, layers[layer]);
    for (int y = -1; y <= kHeight; ++y) {
      for (int x = -1; x <= kWidth; ++x) {
        const int sides_crossed = (x < 0 || x == kWidth) + (y < 0 || y == kHeight);
        if (sides_crossed > (layer == 1 ? 1 : 0)) continue;
        const int distance = std::abs(x - kOwnX) + std::abs(y - kOwnY);
        const char* const colour = layer != 1 ? kGrey : sides_crossed > 0 ? kOrange : kBlue;
        const int top = 62 + y * kCell;
        svg.cell(left + x * kCell, top, kCell, distance == 0 ? "#8fd488" : colour);
        if (layer == 1 && distance == 1) svg.cell(left + x * kCell + 9, top + 9, 8, "#444");
      }
    }
    const int middle = left + kWidth * kCell / 2;
    svg.cell(middle - 78, 212, kCell, "#8fd488");
    svg.label(middle - 20, 230, names[layer]);
    svg.label(middle, 264, ages[layer]);
  }
  return svg.finish();
}
