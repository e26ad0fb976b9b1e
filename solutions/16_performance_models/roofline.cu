#include "roofline.hpp"

#include <algorithm>

// Every product below starts with a double, so that none of them can overflow an int.
constexpr double kFloatBytes = sizeof(float);

Work blend_work(int n) { return {3.0 * n, 3 * kFloatBytes * n}; }

// The degree adds arithmetic but no traffic, so it moves the kernel along the roofline.
Work polynomial_work(int n, int degree) { return {2.0 * degree * n, 2 * kFloatBytes * n}; }

Work product_work(int width, int height, int depth, int tile) {
  const double cells = 1.0 * width * height;
  // A round loads two floats for each cell of the block's tile.
  const int rounds = depth / tile;
  return {2 * cells * depth, kFloatBytes * cells * (2.0 * rounds + 1)};
}

Forecast forecast(Work work, Card card) {
  // A billion a second is a million in a millisecond.
  const double moving = work.bytes / card.gb_per_second / 1e6;
  const double computing = work.flop / card.gflops / 1e6;
  // Some warps compute while others wait for memory, so the shorter time hides in the longer.
  const double least = std::max(moving, computing);
  return {work.flop / work.bytes, computing > moving ? Bound::Arithmetic : Bound::Memory, least};
}

// One launch's arithmetic cannot hide in another's traffic.
double least_milliseconds(const std::vector<Work>& launches, Card card) {
  double total = 0;
  for (const Work work : launches) total += forecast(work, card).milliseconds;
  return total;
}
