// The product of gemm_warp_tiles once more, so start from your answer to that. `width` and `depth`
// are multiples of 4. For full marks:
//   - asynchronous copies do all the loading from global memory;
//   - the strips of later rounds travel while the block works on this round's;
//   - a block computes a tile of 64 x 64 or more, and the sums stay in registers.
// The instructions are in chapters/24_tensor_cores/exercises/ampere.hpp.
#include "gemm_async_pipeline.hpp"

#include <course/check.hpp>

#include "ampere.hpp"

__global__ void multiply(const float* a, const float* b, float* c, int width, int height,
                         int depth) {
  // TODO: Keep several stages of strips, and start to fill the first few.
  // TODO: In each round, make sure that its stage is complete, start to fill one that is free, and
  //   add the round's terms to the patch.
  // TODO: Store those cells of the patch that lie inside c.
}

void gemm_async_pipeline(const float* a, const float* b, float* c, int width, int height,
                         int depth) {
  // TODO: Launch `multiply` with a block for each tile of c.
  CUDA_CHECK(cudaGetLastError());
}
