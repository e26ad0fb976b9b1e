// Transposes `in`, which has `height` rows of `width` floats, into `out`. Both sides are multiples
// of 4, but need not be multiples of a tile. For full marks:
//   - only tensor copies touch global memory, in boxes of at least 256 floats;
//   - shared memory has no bank conflicts.
// The instructions are in chapters/25_hopper/exercises/bulk_copies.hpp.
#include "bulk_tensor_copy.hpp"

#include "bulk_copies.hpp"

constexpr int kTile = 32;

__global__ void transpose(const __grid_constant__ CUtensorMap in,
                          const __grid_constant__ CUtensorMap out) {
  // TODO: Have the copy engine bring this block's tile into shared memory, and wait for it.
  // TODO: Turn it into a second tile.
  // TODO: Have the copy engine take that to its place in `out`.
}

void bulk_tensor_copy(const float* in, float* out, int width, int height) {
  const dim3 grid((width + kTile - 1) / kTile, (height + kTile - 1) / kTile);
  // TODO: Make a tensor map of each matrix, and launch `transpose`.
  CUDA_CHECK(cudaGetLastError());
}
