// Count what three kernels do, and work out what limits each and how fast it could be. Nothing is
// launched. A FLOP is one addition, subtraction or multiplication of floats. The bytes are those
// loaded from global memory and stored there. Any int may be as large as its type allows.
#include "roofline.hpp"

// out[i] = x[i] + share * (y[i] - x[i]), for n floats. x[i] is loaded once.
Work blend_work(int n) {
  // TODO: Return {FLOP, bytes}.
  return {};
}

// For n floats, with c in constant memory:
//   float x = in[i], sum = c[0];
//   for (int k = 1; k <= degree; ++k) sum = sum * x + c[k];
//   out[i] = sum;
Work polynomial_work(int n, int degree) {
  // TODO: Return {FLOP, bytes}.
  return {};
}

// Each block computes tile x tile of the width x height floats of c, with `depth` multiply-adds for
// each, and stores them. In each round it loads tile x tile floats of a and as many of b, and adds
// `tile` terms to every cell. `tile` divides the other three numbers.
Work product_work(int width, int height, int depth, int tile) {
  // TODO: Return {FLOP, bytes}.
  return {};
}

// The card's peaks are card.gflops and card.gb_per_second, where a G is 1,000,000,000.
Forecast forecast(Work work, Card card) {
  // TODO: Return {FLOP for each byte, the bound, the least time in milliseconds}. The bound is
  // Bound::Memory, unless the arithmetic takes longer: then it is Bound::Arithmetic.
  return {};
}

double least_milliseconds(const std::vector<Work>& launches, Card card) {
  // TODO: Return the least time for these launches, which run one after another.
  return 0;
}
