// Let heat spread through a plate for `steps` steps. In each, a cell becomes
// (1 - 4 * rate) * cell + rate * (left + right + above + below). Cells outside the plate are always
// 0. The result belongs in `out`. Leave `in` as it is, and use `spare` as you like.
//
// For full marks, take several steps in each launch: 12 steps may load and store at most 10 times
// the plate's bytes in global memory. Share the plate among many blocks, and store whole sectors,
// with no atomics.
#include "temporal_blocking.hpp"

#include <course/check.hpp>

__global__ void steps_kernel(const float* before, float* after, int width, int height, int steps,
                             float rate) {
  // TODO: Load this block's cells, and all the cells that can reach them in `steps` steps.
  // TODO: Take the steps without using global memory.
  // TODO: Store this block's own cells.
}

void temporal_blocking(const float* in, float* out, float* spare, int width, int height, int steps,
                       float rate) {
  // TODO: Share the steps among launches, so that the last launch writes to `out`.
}
