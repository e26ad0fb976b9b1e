// The product c = a b in bfloat16, with sums in floats. b is given as its transpose:
//
//   a  has `height` rows of `depth` numbers.
//   bt has `width` rows of `depth` numbers.
//   c  has `height` rows of `width` numbers.
//
// `width` and `depth` are multiples of 8. For full marks:
//   - tensor copies fetch the strips, for tiles of 64 x 128 or larger;
//   - wgmma makes all the multiply-adds;
//   - the sums stay in registers.
// The instructions are in bulk_copies.hpp and warp_groups.hpp, in chapters/25_hopper/exercises.
#include "wgmma_gemm.hpp"

#include "warp_groups.hpp"

using bf16 = __nv_bfloat16;

__global__ void multiply(const __grid_constant__ CUtensorMap a,
                         const __grid_constant__ CUtensorMap bt, bf16* c, int width, int height,
                         int depth) {
  // TODO: Work through the depth 64 terms at a time. In each round:
  //   - the copy engine brings a strip of a and a strip of bt, as `describe` expects them;
  //   - the warp group adds their product to its sums.
  // TODO: Store those of this thread's sums that lie inside c.
}

void wgmma_gemm(const bf16* a, const bf16* bt, bf16* c, int width, int height, int depth) {
  // TODO: Make the two tensor maps, and launch `multiply` with a block for each tile of c.
  CUDA_CHECK(cudaGetLastError());
}
