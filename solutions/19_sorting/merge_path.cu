#include "merge_path.hpp"

#include <climits>
#include <course/check.hpp>

constexpr int kThreads = 256;
// It is odd, so that threads whose keys lie kEach apart use different banks.
constexpr int kEach = 31;
constexpr int kTile = kThreads * kEach;

// How many of the first k merged keys come from a.
__device__ int co_rank(Sorted a, Sorted b, int k) {
  int low = max(0, k - b.count);
  int high = min(k, a.count);
  while (low < high) {
    const int i = (low + high) / 2;
    // If the first key left in a belongs before the last one taken from b, then i is too small.
    if (a.keys[i] <= b.keys[k - 1 - i]) {
      low = i + 1;
    } else {
      high = i;
    }
  }
  return low;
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

// Four blocks must fit on a multiprocessor, so that some can load while others merge.
__global__ void __launch_bounds__(kThreads, 4)
    merge_kernel(Sorted a, Sorted b, const int* cuts, int* out) {
  // The merge always looks one key ahead, so there is one slot more.
  __shared__ int tile[kTile + 1];
  const int t = threadIdx.x;
  const int start = blockIdx.x * kTile;
  const int count = min(kTile, a.count + b.count - start);
  const int a_start = cuts[blockIdx.x];
  const int b_start = start - a_start;
  const int from_a = cuts[blockIdx.x + 1] - a_start;

  // The part of a, and then the part of b. The last tile is filled up with the largest int, as if
  // b went on, so that every thread has kEach keys to merge.
  int keys[kEach];
#pragma unroll
  for (int e = 0; e < kEach; ++e) {
    const int slot = e * kThreads + t;
    // One load, from whichever array it is, keeps the lanes together.
    const int* array = slot < from_a ? a.keys : b.keys;
    const int index = slot + (slot < from_a ? a_start : b_start - from_a);
    keys[e] = slot < count ? array[index] : INT_MAX;
  }
#pragma unroll
  for (int e = 0; e < kEach; ++e) tile[e * kThreads + t] = keys[e];
  if (t == 0) tile[kTile] = INT_MAX;
  __syncthreads();  // A search may look anywhere in the tile.

  // The slots of the next key of each part. Those keys wait in registers, so a step is one load.
  int i = co_rank({tile, from_a}, {tile + from_a, kTile - from_a}, t * kEach);
  int j = from_a + t * kEach - i;
  int next_a = tile[i];
  int next_b = tile[j];
#pragma unroll
  for (int e = 0; e < kEach; ++e) {
    const bool takes_a = j == kTile || (i < from_a && next_a <= next_b);
    keys[e] = takes_a ? next_a : next_b;
    const int following = tile[takes_a ? ++i : ++j];
    next_a = takes_a ? following : next_a;
    next_b = takes_a ? next_b : following;
  }
  __syncthreads();  // Everyone has finished with the two parts.

  // A thread's keys are neighbours, but a coalesced store wants neighbours in different lanes.
#pragma unroll
  for (int e = 0; e < kEach; ++e) tile[t * kEach + e] = keys[e];
  __syncthreads();  // The merged tile is complete.
#pragma unroll
  for (int e = 0; e < kEach; ++e) {
    const int slot = e * kThreads + t;
    if (slot < count) out[start + slot] = tile[slot];
  }
}

void merge_path(Sorted a, Sorted b, int* out, int* scratch) {
  find_cuts(a, b, kTile, scratch);
  const int tiles = (a.count + b.count + kTile - 1) / kTile;
  merge_kernel<<<tiles, kThreads>>>(a, b, scratch, out);
  CUDA_CHECK(cudaGetLastError());
}
