// Only the scan is CUB's, with its default algorithm. The block turns the steps round through a
// tile of its own, and finds the lowest with an atomic from each thread.
#include "cub_block_collectives.hpp"

#include <course/check.hpp>
#include <cub/block/block_scan.cuh>

using Scan = cub::BlockScan<int, 256>;

__global__ void walk(const int* rises, int* heights, int length) {
  __shared__ Scan::TempStorage storage;
  __shared__ int tile[256][4];
  __shared__ int lowest;
  const int t = threadIdx.x;
  const int row = blockIdx.x * length;
  for (int i = t; i < kLongestWalk; i += 256) tile[i / 4][i % 4] = i < length ? rises[row + i] : 0;
  if (t == 0) lowest = tile[0][0];
  __syncthreads();
  int(&own)[4] = tile[t];
  Scan(storage).InclusiveSum(own, own);
  atomicMin(&lowest, min(min(own[0], own[1]), min(own[2], own[3])));
  __syncthreads();
  for (int i = t; i < length; i += 256) heights[row + i] = tile[i / 4][i % 4] - lowest;
}

void heights_above_lowest(const int* rises, int* heights, int walks, int length) {
  if (walks > 0) walk<<<walks, 256>>>(rises, heights, length);
  CUDA_CHECK(cudaGetLastError());
}
