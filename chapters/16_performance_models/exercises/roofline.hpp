/// @file
/// Count what three kernels do, and work out what limits each and how fast it could be.
///
/// It is all arithmetic on the host. A FLOP is one addition, subtraction or multiplication of
/// floats. The bytes are those that a kernel loads from global memory and stores there. Any `int`
/// may be as large as its type allows, and is at least 1.
#pragma once

#include <vector>

/// What one launch does.
struct Work {
  double flop;   ///< Its floating-point operations.
  double bytes;  ///< Its traffic with global memory.
};

/// The two peaks of a GPU. A G is 10^9.
struct Card {
  double gflops;         ///< GFLOP a second.
  double gb_per_second;  ///< GB a second.
};

/// What limits a launch.
enum class Bound { Memory, Arithmetic };

/// What the roofline says about a launch.
struct Forecast {
  double intensity;     ///< FLOP for each byte.
  Bound bound;          ///< Memory, unless the arithmetic takes longer.
  double milliseconds;  ///< The least time.
};

/// The work of `out[i] = x[i] + share * (y[i] - x[i])` for `n` floats. A thread loads `x[i]` once,
/// and `share` is an argument.
Work blend_work(int n);

/// The work of this for `n` floats, where `c` is in constant memory:
///
///     float x = in[i], sum = c[0];
///     for (int k = 1; k <= degree; ++k) sum = sum * x + c[k];
///     out[i] = sum;
Work polynomial_work(int n, int degree);

/// The work of chapter 12's tiled product. Each block computes `tile` x `tile` of the `width` x
/// `height` floats of c, with `depth` multiply-adds for each, and stores them. In each round it
/// loads `tile` x `tile` floats of a and as many of b, and adds `tile` terms to every cell. `tile`
/// divides the other three numbers.
Work product_work(int width, int height, int depth, int tile);

/// Places one launch under the roofline of `card`. `work.bytes` is not 0.
Forecast forecast(Work work, Card card);

/// The least time in milliseconds for launches that run one after another. There may be none.
double least_milliseconds(const std::vector<Work>& launches, Card card);
