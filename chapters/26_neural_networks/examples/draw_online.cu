// figure: figures/online.svg
// Draws the terms of a running sum of exponentials, just before and after its maximum rises.
#include <algorithm>
#include <cmath>

#include "svg.hpp"

std::string two_places(double value) {
  char digits[16];
  std::snprintf(digits, sizeof digits, "%.2f", value);
  return digits;
}

int main(int argc, char** argv) {
  constexpr int kElements[] = {1, 0, 2, 1, 3};
  constexpr int kGround = 200;
  Svg svg(argc, argv, 720, 250);
  for (int count = 4; count <= 5; ++count) {
    const int left = count == 4 ? 80 : 450;
    const int highest = *std::max_element(kElements, kElements + count);
    double sum = 0;
    for (int i = 0; i < count; ++i) {
      const double term = std::exp(kElements[i] - highest);
      const int height = static_cast<int>(130 * term);
      svg.box(left + 50 * i, kGround - height, 40, height, i < 4 ? kBlue : kOrange);
      svg.label(left + 50 * i + 20, kGround - height - 6, two_places(term), "middle", 12);
      svg.label(left + 50 * i + 20, kGround + 20, std::to_string(kElements[i]));
      sum += term;
    }
    svg.label(left + 25 * count, 28,
              "maximum " + std::to_string(highest) + ", sum " + two_places(sum));
  }
  svg.label(68, kGround + 20, "element", "end");
  svg.label(68, kGround - 10, "term", "end");
  svg.arrow(295, 130, 135, 0);
  svg.label(362, 118, "a 3 arrives");
  svg.label(362, 152, "each old term is", "middle", 12);
  svg.label(362, 168, "multiplied by " + two_places(std::exp(-1.0)), "middle", 12);
  return svg.finish();
}
