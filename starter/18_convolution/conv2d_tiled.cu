// Filter an image with 7 x 7 weights: out(x, y) is the sum of weights[dy][dx] times
// in(x + dx - 3, y + dy - 3). Pixels outside the image count as 0.
//
// For full marks, load each pixel from global memory at most twice on average, and store whole
// sectors, with no atomics. Then give each thread several pixels, with their sums in registers, so
// that loads from shared memory take at most 24 wavefronts for every 32 pixels.
#include "conv2d_tiled.hpp"

#include <course/check.hpp>

__global__ void filter_kernel(const float* in, float* out, int width, int height, Filter filter) {
  // TODO: Bring everything that this block's windows cover into shared memory.
  // TODO: Add up this thread's windows, loading what they have in common only once.
  // TODO: Store the sums that lie inside the image.
}

void conv2d_tiled(const float* in, float* out, int width, int height, const Filter& filter) {
  // TODO: Choose how many pixels a block takes, and launch enough blocks to cover the image.
}
