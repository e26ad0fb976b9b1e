// The answers to the lesson's questions.
#include <cooperative_groups.h>

#include <course/check.hpp>
#include <cstdio>

namespace cg = cooperative_groups;

// [1]
__global__ void where_am_i() {
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  const unsigned third = tile.shfl(threadIdx.x, 2);
  if (threadIdx.x == 45) printf("%u %u %u\n", tile.meta_group_rank(), tile.thread_rank(), third);
}
// [1]

__device__ int leaders = 0;

// [2]
__global__ void count_leaders() {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const auto party = cg::labeled_partition(warp, threadIdx.x % 3);
  if (party.thread_rank() == 0) atomicAdd(&leaders, 1);
}
// [2]

int main() {
  std::printf("[1]\n");
  where_am_i<<<1, 64>>>();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());

  count_leaders<<<1, 128>>>();
  CUDA_CHECK(cudaGetLastError());
  int count = 0;
  CUDA_CHECK(cudaMemcpyFromSymbol(&count, leaders, sizeof(count)));
  std::printf("[2]\n%d\n", count);

  std::printf("[3]\n");
  int multiprocessors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  for (const int kib : {0, 40}) {
    int each = 0;
    CUDA_CHECK(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, where_am_i, 256, kib * size_t{1024}));
    std::printf("%2d KiB: %d blocks\n", kib, each * multiprocessors);
  }
}
