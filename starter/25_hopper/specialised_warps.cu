// The product of wgmma_gemm once more, so start from your answer to that. For full marks:
//   - two warp groups multiply with wgmma, and a further warp starts the tensor copies;
//   - they pass a ring of stages to and fro through Mbarriers, with no __syncthreads() in the loop;
//   - the next strips travel while these are multiplied;
//   - one launch of at most `multiprocessors` blocks shares out all the tiles.
// The instructions are in bulk_copies.hpp and warp_groups.hpp, in chapters/25_hopper/exercises.
#include "specialised_warps.hpp"

#include "warp_groups.hpp"

using bf16 = __nv_bfloat16;

constexpr int kConsumerWarps = 8;

__global__ void multiply(const __grid_constant__ CUtensorMap a,
                         const __grid_constant__ CUtensorMap bt, bf16* c, int width, int height,
                         int depth) {
  // TODO: Set up the stages, and the barriers that say when each is full and when it is empty.
  if (threadIdx.x / 32 < kConsumerWarps) {
    // TODO: For each of this block's tiles, multiply each stage once it is full, and hand it back.
    //   Then store the tile.
  } else {
    // TODO: For each of this block's tiles, fill each stage once it is empty.
  }
}

void specialised_warps(const bf16* a, const bf16* bt, bf16* c, int width, int height, int depth,
                       int multiprocessors) {
  // TODO: Make the tensor maps, and launch `multiply`.
  CUDA_CHECK(cudaGetLastError());
}
