// This kernel follows the levels of many tanks for 32 days. A day depends on the one before, so a
// thread goes along a row of its own: kChunks (8) chunks of four floats. To keep the global
// accesses coalesced, a block passes its kRows (128) rows through a tile. The tests launch it.
//
// Its results are right, but it has bank conflicts. For full marks it has none, and the tile is
// still 16 KiB. Change only where in the tile each chunk is kept: the kernel should make the same
// accesses of 16 bytes, wait twice as it does now, and have no local memory.
#include "swizzled_tile.hpp"

__device__ float after_a_day(float level, float flow) {
  return fminf(fmaxf(level + flow, 0), kFull);
}

__global__ void follow_tanks(const float4* flows, float4* levels, int tanks) {
  // TODO: Choose a place for each chunk, so that both ways of going through the tile are free of
  // conflicts.
  __shared__ float4 tile[kRows][kChunks];
  const int first = blockIdx.x * kRows * kChunks;
  const int t = threadIdx.x;

#pragma unroll
  for (int round = 0; round < kChunks; ++round) {
    const int i = round * kRows + t;
    tile[i / kChunks][i % kChunks] =
        first + i < tanks * kChunks ? flows[first + i] : make_float4(0, 0, 0, 0);
  }
  __syncthreads();

  float level = 0;
#pragma unroll
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    float4 days = tile[t][chunk];
    days.x = after_a_day(level, days.x);
    days.y = after_a_day(days.x, days.y);
    days.z = after_a_day(days.y, days.z);
    days.w = after_a_day(days.z, days.w);
    level = days.w;
    tile[t][chunk] = days;
  }
  __syncthreads();

#pragma unroll
  for (int round = 0; round < kChunks; ++round) {
    const int i = round * kRows + t;
    if (first + i < tanks * kChunks) levels[first + i] = tile[i / kChunks][i % kChunks];
  }
}

TankKernel tank_kernel() { return follow_tanks; }
