/// @file
/// Measure a track with one call of Thrust, and store nothing on the way.
// may use: Thrust, CUB
#pragma once

/// What is known about some steps. Both numbers are 0 if there are none.
struct Steps {
  float total;    ///< The sum of their lengths, added in any order.
  float longest;  ///< The greatest of their lengths.
};

/// Measures the `n - 1` straight steps of a track, each from one point to the next.
///
/// Thrust or CUB does the work: launch no kernel of your own. For full marks, with 20,000 points:
///
/// - There is no array of the steps. At most 64 KiB are allocated, and at most 4 KiB are stored.
/// - One pass finds both numbers. Kernels load at most 20 bytes for each point.
///
/// @param x Device memory holding each point's first coordinate.
/// @param y Device memory holding each point's second coordinate.
/// @param n The number of points, from 0 to 2^28.
Steps measure_track(const float* x, const float* y, int n);
