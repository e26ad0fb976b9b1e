// Store the k largest of n scores in `top`, the largest first. k is from 1 to 32, and at most n.
// Scores may repeat, and may be negative. `scratch` has room for n / 16 + 1024 floats.
//
// For full marks, many blocks share the scores and read them only once, coalesced. Make at most 48
// loads and warp operations for each 32 scores, even if every score beats all those before it.
#include "top_k.hpp"

#include <cmath>
#include <course/check.hpp>

// Stores the k largest of the scores that this block reads, from top[blockIdx.x * k] on.
__global__ void top_kernel(const float* scores, int n, int k, float* top) {
  // TODO: Let each warp keep the best scores that it has seen, in order.
  // TODO: Combine the warps' lists, and store the block's.
}

void top_k(const float* scores, int n, int k, float* top, float* scratch) {
  // TODO: Find each block's best scores, and then the best of those.
}
