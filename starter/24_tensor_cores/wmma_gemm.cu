// The product c = a b in halves, with sums in floats:
//
//   a has `height` rows of `depth` halves.
//   b has `depth` rows of `width` halves.
//   c has `height` rows of `width` halves.
//
// `width` and `depth` are multiples of 8, but no side need be a multiple of 16. For full marks:
//   - the tensor cores make all the multiply-adds;
//   - a block computes a tile of 64 x 64 or more, from strips in shared memory.
#include "wmma_gemm.hpp"

#include <mma.h>

#include <course/check.hpp>

namespace wmma = nvcuda::wmma;

__global__ void multiply(const half* a, const half* b, half* c, int width, int height, int depth) {
  // TODO: Keep an accumulator for each 16 x 16 cells of this warp's tile.
  // TODO: Work through the depth. In each round:
  //   - the block copies a strip of a and a strip of b into shared memory;
  //   - each warp loads its fragments from them, and adds their products to its accumulators.
  // TODO: Round the sums to halves, and store those that lie inside c.
}

void wmma_gemm(const half* a, const half* b, half* c, int width, int height, int depth) {
  // TODO: Launch `multiply` with a block for each tile of c, and a warp for each warp tile.
  CUDA_CHECK(cudaGetLastError());
}
