// Sort each row of a matrix by itself, smallest key first. A row has from 1 to 32 keys, and a key
// may be any int.
//
// For full marks the keys stay in registers: one coalesced load and store for each, and no shared
// or local memory. A row may take at most 20 shuffles and votes.
#include "bitonic_warp.hpp"

#include <climits>
#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr int kWarps = 8;

// A whole warp calls this, with a key in each lane. Lane 0 gets the smallest back, and so on.
__device__ int sort_warp(int key) {
  // TODO: Take the keys through the bitonic network.
  return key;
}

__global__ void sort_kernel(const int* in, int* out, int rows, int length) {
  // TODO: Let each warp sort one row, which may be shorter than the warp.
}

void bitonic_warp(const int* in, int* out, int rows, int length) {
  sort_kernel<<<(rows + kWarps - 1) / kWarps, kWarps * kLanes>>>(in, out, rows, length);
  CUDA_CHECK(cudaGetLastError());
}
