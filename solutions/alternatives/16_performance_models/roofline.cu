// As one reads it off the figure: find the roof's height at the kernel's intensity.
#include "roofline.hpp"

#include <numeric>

Work blend_work(int n) { return {3.0 * n, 12.0 * n}; }

Work polynomial_work(int n, int degree) { return {2.0 * n * degree, 8.0 * n}; }

Work product_work(int width, int height, int depth, int tile) {
  const double multiply_adds = static_cast<double>(width) * height * depth;
  return {2 * multiply_adds, 8 * multiply_adds / tile + 4.0 * width * height};
}

Forecast forecast(Work work, Card card) {
  const double intensity = work.flop / work.bytes;
  const double ridge = card.gflops / card.gb_per_second;
  if (intensity > ridge) return {intensity, Bound::Arithmetic, 1e-6 * work.flop / card.gflops};
  return {intensity, Bound::Memory, 1e-6 * work.bytes / card.gb_per_second};
}

double least_milliseconds(const std::vector<Work>& launches, Card card) {
  return std::accumulate(launches.begin(), launches.end(), 0.0, [&](double sum, Work work) {
    return sum + forecast(work, card).milliseconds;
  });
}
