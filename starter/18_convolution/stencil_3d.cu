// Give each cell of a volume the weighted sum of itself and its six neighbours. The weights are
// star.centre, .left and .right (x - 1 and x + 1), .above and .below (y), .behind and .ahead (z).
// Cells outside the volume count as 0.
//
// For full marks, load each cell from global memory at most 1.5 times on average, and store whole
// sectors, with no atomics. Take the neighbours in z from registers, and the others from a tile.
// No block should march through much more than 128 layers.
#include "stencil_3d.hpp"

#include <course/check.hpp>

struct Volume {
  const float* cells;
  int width;
  int height;
  int depth;

  __device__ bool has(int x, int y, int z) const {
    return x >= 0 && x < width && y >= 0 && y < height && z >= 0 && z < depth;
  }
  __device__ int index_of(int x, int y, int z) const { return (z * height + y) * width + x; }
  __device__ float at(int x, int y, int z) const {
    return has(x, y, z) ? cells[index_of(x, y, z)] : 0;
  }
};

__global__ void march_kernel(Volume in, float* out, Star star) {
  // TODO: Find this thread's x and y, and the layers that this block takes.
  // TODO: March through them. In each, share the layer with the block, and store one result.
}

void stencil_3d(const float* in, float* out, int width, int height, int depth, Star star) {
  // TODO: Launch enough blocks to cover the volume.
}
