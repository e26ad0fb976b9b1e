#include "swizzled_tile.hpp"

__device__ float after_a_day(float level, float flow) {
  return fminf(fmaxf(level + flow, 0), kFull);
}

// Where a chunk is kept. Eight lanes are served together. Whether they take the eight chunks of one
// row, or one chunk of eight rows, they get eight different places, and so all 32 banks.
__device__ int slot(int row, int chunk) { return row * kChunks + (chunk ^ (row % kChunks)); }

__global__ void follow_tanks(const float4* flows, float4* levels, int tanks) {
  __shared__ float4 tile[kRows * kChunks];
  const int first = blockIdx.x * kRows * kChunks;
  const int t = threadIdx.x;

#pragma unroll
  for (int round = 0; round < kChunks; ++round) {
    const int i = round * kRows + t;
    tile[slot(i / kChunks, i % kChunks)] =
        first + i < tanks * kChunks ? flows[first + i] : make_float4(0, 0, 0, 0);
  }
  __syncthreads();  // A thread's row was loaded by eight others.

  float level = 0;
#pragma unroll
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    float4 days = tile[slot(t, chunk)];
    days.x = after_a_day(level, days.x);
    days.y = after_a_day(days.x, days.y);
    days.z = after_a_day(days.y, days.z);
    days.w = after_a_day(days.z, days.w);
    level = days.w;
    tile[slot(t, chunk)] = days;
  }
  __syncthreads();  // Eight others will store it.

#pragma unroll
  for (int round = 0; round < kChunks; ++round) {
    const int i = round * kRows + t;
    if (first + i < tanks * kChunks) levels[first + i] = tile[slot(i / kChunks, i % kChunks)];
  }
}

TankKernel tank_kernel() { return follow_tanks; }
