#include "bitonic_warp.hpp"

#include <climits>
#include <course/check.hpp>

constexpr int kLanes = 32;
constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kWarps = 8;
// A warp takes several rows, so that it has several loads on their way at once.
constexpr int kRows = 4;

// One stage. Lanes whose numbers differ in `bits` are partners, and the lower keeps the smaller
// key.
__device__ int exchange(int key, int bits) {
  const int lane = threadIdx.x % kLanes;
  const int other = __shfl_xor_sync(kAllLanes, key, bits);
  return lane < (lane ^ bits) ? min(key, other) : max(key, other);
}

__device__ int sort_warp(int key) {
#pragma unroll
  for (int size = 2; size <= kLanes; size *= 2) {
    // Each half of `size` lanes is sorted. Mirror images put the smaller keys into the lower half.
    key = exchange(key, size - 1);
#pragma unroll
    for (int distance = size / 4; distance > 0; distance /= 2) key = exchange(key, distance);
  }
  return key;
}

__global__ void sort_kernel(const int* in, int* out, int rows, int length) {
  const int lane = threadIdx.x % kLanes;
  const int first = (blockIdx.x * kWarps + threadIdx.x / kLanes) * kRows;
  if (first >= rows) return;  // The whole warp leaves, so no shuffle misses a lane.

  // The largest int sorts to the end, which is where the spare lanes are.
  int keys[kRows];
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    keys[r] = first + r < rows && lane < length ? in[(first + r) * length + lane] : INT_MAX;
  }
#pragma unroll
  for (int& key : keys) key = sort_warp(key);
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    if (first + r < rows && lane < length) out[(first + r) * length + lane] = keys[r];
  }
}

void bitonic_warp(const int* in, int* out, int rows, int length) {
  const int blocks = (rows + kWarps * kRows - 1) / (kWarps * kRows);
  sort_kernel<<<blocks, kWarps * kLanes>>>(in, out, rows, length);
  CUDA_CHECK(cudaGetLastError());
}
