// A track has n points (x[i], y[i]) in device memory, and n may be 0 or 1. A step is the straight
// line from one point to the next. Return the total length of the steps, and the longest length.
//
// Thrust does the work: launch no kernel of your own. For full marks no array holds the steps, and
// one pass finds both numbers.
#include "thrust_pipeline.hpp"

// TODO: Include the headers of Thrust that you use. Checking then takes about ten seconds.

Steps measure_track(const float* x, const float* y, int n) {
  // TODO: Turn the points into steps, and those into the result.
  return {-1, -1};
}
