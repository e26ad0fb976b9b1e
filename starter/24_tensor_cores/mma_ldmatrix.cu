// The product of wmma_gemm once more: c = a b in halves, with sums in floats. `width` and `depth`
// are multiples of 8. For full marks:
//   - a pipeline of asynchronous copies brings the strips, for a tile of 64 x 64 or more;
//   - ldmatrix loads the fragments, for warp tiles of 32 x 32 or more;
//   - mma.sync makes all the multiply-adds, on sums that stay in registers;
//   - shared memory has no bank conflicts.
// The instructions are in chapters/24_tensor_cores/exercises/ampere.hpp.
#include "mma_ldmatrix.hpp"

#include <course/check.hpp>

#include "ampere.hpp"

__global__ void multiply(const half* a, const half* b, half* c, int width, int height, int depth) {
  // TODO: Bring the strips through a ring of stages, as in gemm_async_pipeline.
  // TODO: For each 16 terms, load this warp's fragments once, and multiply each by each.
  // TODO: Round this lane's sums to halves, and store those that lie inside c.
}

void mma_ldmatrix(const half* a, const half* b, half* c, int width, int height, int depth) {
  // TODO: Launch `multiply` with a block for each tile of c, and a warp for each warp tile.
  CUDA_CHECK(cudaGetLastError());
}
