// Merge two sorted arrays into one. A Sorted has `keys` and their `count`, which may be 0.
// `scratch` has room for n / 128 + 2 ints, where n is the number of keys in all.
//
// For full marks, global loads touch at most twice the sectors that the keys fill, and stores at
// most 1.5 times. Many blocks share the work, however the keys of a lie among those of b.
#include "merge_path.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;
constexpr int kEach = 7;
constexpr int kTile = kThreads * kEach;

// How many of the first k merged keys come from a. Of two equal keys, the one from a goes first.
__device__ int co_rank(Sorted a, Sorted b, int k) {
  // TODO: Find it without merging, by looking at only a few keys.
  return 0;
}

__global__ void cuts_kernel(Sorted a, Sorted b, int step, int parts, int* cuts) {
  const int p = blockIdx.x * blockDim.x + threadIdx.x;
  if (p <= parts) cuts[p] = co_rank(a, b, min(p * step, a.count + b.count));
}

void find_cuts(Sorted a, Sorted b, int step, int* cuts) {
  const int parts = (a.count + b.count + step - 1) / step;
  cuts_kernel<<<parts / kThreads + 1, kThreads>>>(a, b, step, parts, cuts);
  CUDA_CHECK(cudaGetLastError());
}

// Block p merges the keys from place p * kTile on. Its part of a is from cuts[p] to cuts[p + 1].
__global__ void merge_kernel(Sorted a, Sorted b, const int* cuts, int* out) {
  // TODO: Bring this block's parts of a and b into shared memory. The last block may have less.
  // TODO: Let each thread merge kEach keys.
  // TODO: Store the block's keys, coalesced.
}

void merge_path(Sorted a, Sorted b, int* out, int* scratch) {
  find_cuts(a, b, kTile, scratch);
  const int tiles = (a.count + b.count + kTile - 1) / kTile;
  merge_kernel<<<tiles, kThreads>>>(a, b, scratch, out);
  CUDA_CHECK(cudaGetLastError());
}
