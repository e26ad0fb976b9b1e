// Each of the `walks` rows of `rises` has `length` steps, from 1 to 1024. Find each row's running
// totals, take the row's lowest total from all of them, and store that in `heights`. So 2, -5, 1, 4
// becomes 5, 0, 1, 5. There may be no walks. One launch does the work.
//
// For full marks each element is loaded once and stored once, and those accesses are coalesced. A
// thread has several steps, so a walk takes at most 160 warp operations and 10 barriers.
#include "cub_block_collectives.hpp"

#include <course/check.hpp>

// TODO: Include what you use from cub/block/, such as <cub/block/block_scan.cuh>.

constexpr int kThreads = 128;
[[maybe_unused]] constexpr int kEach = kLongestWalk / kThreads;

__global__ void heights_kernel(const int* rises, int* heights, int length) {
  // TODO: Load this block's walk, with kEach neighbouring steps for each thread.
  // TODO: Find the running totals, and the lowest of them.
  // TODO: Store the heights above that.
}

void heights_above_lowest(const int* rises, int* heights, int walks, int length) {
  if (walks == 0) return;
  heights_kernel<<<walks, kThreads>>>(rises, heights, length);
  CUDA_CHECK(cudaGetLastError());
}
