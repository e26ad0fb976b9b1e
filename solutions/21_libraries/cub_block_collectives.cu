#include "cub_block_collectives.hpp"

#include <course/check.hpp>
#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>

constexpr int kThreads = 128;
constexpr int kEach = kLongestWalk / kThreads;

using Load = cub::BlockLoad<int, kThreads, kEach, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
using Scan = cub::BlockScan<int, kThreads, cub::BLOCK_SCAN_WARP_SCANS>;
using Reduce = cub::BlockReduce<int, kThreads>;
using Store = cub::BlockStore<int, kThreads, kEach, cub::BLOCK_STORE_WARP_TRANSPOSE>;

struct Lower {
  __device__ int operator()(int one, int other) const { return min(one, other); }
};

__global__ void heights_kernel(const int* rises, int* heights, int length) {
  // Only one of them is at work at a time, so they can use the same bytes.
  __shared__ union {
    Load::TempStorage load;
    Scan::TempStorage scan;
    Reduce::TempStorage reduce;
    Store::TempStorage store;
  } storage;
  __shared__ int lowest;
  const int row = blockIdx.x * length;

  // A step past the end is level. It repeats the last height, and so cannot be a new lowest.
  int own[kEach];
  Load(storage.load).Load(rises + row, own, length, 0);
  __syncthreads();  // The load has finished with the storage.

  Scan(storage.scan).InclusiveSum(own, own);
  __syncthreads();  // So has the scan.

  const int reduced = Reduce(storage.reduce).Reduce(own, Lower{});
  if (threadIdx.x == 0) lowest = reduced;  // No other thread has the result.
  __syncthreads();                         // It is there, and the storage is free again.

  for (int& height : own) height -= lowest;
  Store(storage.store).Store(heights + row, own, length);
}

void heights_above_lowest(const int* rises, int* heights, int walks, int length) {
  if (walks == 0) return;
  heights_kernel<<<walks, kThreads>>>(rises, heights, length);
  CUDA_CHECK(cudaGetLastError());
}
