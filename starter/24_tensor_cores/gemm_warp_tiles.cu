// The product c = a b of matmul_register_tiles once more, so start from your answer to that.
//
//   a has `height` rows of `depth` floats.
//   b has `depth` rows of `width` floats.
//   c has `height` rows of `width` floats.
//
// `width` and `depth` are multiples of 4, so every row can be read as float4s. For full marks:
//   - shared loads take at most one wavefront for every 7 multiply-adds of a warp;
//   - a block computes a tile of 64 x 64 or more;
//   - the sums stay in registers.
#include "gemm_warp_tiles.hpp"

#include <course/check.hpp>

// Four floats as one, to read or to write. Their address must be a multiple of 16.
__device__ float4& four_at(float& first) { return reinterpret_cast<float4&>(first); }

__global__ void multiply(const float* a, const float* b, float* c, int width, int height,
                         int depth) {
  // TODO: Give each warp a part of the block's tile, and each lane a patch of that, so that
  //   neighbouring lanes share their floats of a, and their floats of b.
  // TODO: Work through the depth in strips. For each term, load the patch's floats four at a time.
  // TODO: Store those cells of the patch that lie inside c.
}

void gemm_warp_tiles(const float* a, const float* b, float* c, int width, int height, int depth) {
  // TODO: Launch `multiply` with a block for each tile of c, and a warp for each warp tile.
  CUDA_CHECK(cudaGetLastError());
}
