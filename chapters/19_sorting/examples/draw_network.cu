// figure: figures/network.svg
// Draws the bitonic network for eight keys, and the keys as they pass through it.
#include <utility>

#include "../../10_shared_memory/examples/svg.hpp"

constexpr int kKeys = 8;
constexpr int kCell = 24;

int y_of(int lane) { return 62 + 34 * lane; }

// Runs of `sorted` keys are coloured in turn.
void draw_keys(Svg& svg, int left, const int* keys, int sorted) {
  for (int lane = 0; lane < kKeys; ++lane) {
    const char* const colour = sorted == 0 ? "white" : lane / sorted % 2 == 0 ? kBlue : kOrange;
    svg.cell(left, y_of(lane) - kCell / 2, kCell, colour, keys[lane]);
  }
}

int main(int argc, char** argv) {
  Svg svg(argc, argv, 720, 356);
  svg.label(26, 30, "lane");
  for (int lane = 0; lane < kKeys; ++lane) {
    const char name[] = {static_cast<char>('0' + lane), '\0'};
    svg.label(26, y_of(lane) + 5, name);
    svg.line(50, y_of(lane), 690, y_of(lane));
  }
  int keys[kKeys] = {9, 4, 7, 2, 8, 6, 3, 1};
  int left = 50;
  draw_keys(svg, left, keys, 0);
  for (int size = 2; size <= kKeys; size *= 2) {
    const int start = left + kCell;
    for (int distance = size / 2; distance > 0; distance /= 2) {
      const int bits = distance == size / 2 ? size - 1 : distance;
      const int middle = left + kCell + 41;
      for (int low = 0; low < kKeys; ++low) {
        const int high = low ^ bits;
        if (high < low) continue;
        const int x = middle + 14 * (low % distance) - 7 * (distance - 1);
        svg.line(x, y_of(low), x, y_of(high));
        for (const int lane : {low, high}) svg.cell(x - 3, y_of(lane) - 3, 6, "#444");
        if (keys[low] > keys[high]) std::swap(keys[low], keys[high]);
      }
      char name[32];
      std::snprintf(name, sizeof name, "lane ^ %d", bits);
      svg.label(middle, 30, name);
      left += 106;
      draw_keys(svg, left, keys, distance == 1 ? size : 0);
    }
    char name[32];
    std::snprintf(name, sizeof name, "runs of %d", size);
    svg.line(start + 4, 324, left + kCell - 4, 324);
    svg.label((start + left + kCell) / 2, 344, name);
  }
  return svg.finish();
}
