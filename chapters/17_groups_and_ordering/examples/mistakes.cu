// expect: divergent-barrier race invalid-launch trap
// One mistake with a tile, one with a flag, and two with a barrier for the grid.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cstdio>
#include <cuda/atomic>

namespace cg = cooperative_groups;

__device__ int scores[4];

// [tile]
__global__ void three_players() {
  const auto table = cg::tiled_partition<4>(cg::this_thread_block());
  const int seat = table.thread_rank();
  if (seat == 3) return;  // Wrong: the tile still has four members.
  scores[seat] = cg::reduce(table, seat, cg::plus<int>());
}
// [tile]

using Flag = cuda::atomic_ref<int, cuda::thread_scope_device>;

__device__ int letter = 0;
__device__ int posted = 0;
__device__ int tickets = 0;

__global__ void correspond() {
  if (atomicAdd(&tickets, 1) == 0) {
    letter = 42;
    Flag(posted).store(1, cuda::memory_order_release);
  } else {
    // [flag]
    while (Flag(posted).load(cuda::memory_order_relaxed) == 0) {  // Wrong: it does not acquire.
    }
    // [flag]
    scores[0] = letter;
  }
}

__global__ void meet() { cg::this_grid().sync(); }

// The findings go to standard error, so the headings do too.
void begin_section(const char* name) {
  cudaDeviceSynchronize();
  std::fprintf(stderr, "[%s]\n", name);
}

int main() {
  begin_section("tile");
  three_players<<<1, 4>>>();
  begin_section("flag");
  correspond<<<2, 1>>>();
  begin_section("grid");
  if (cudaLaunchCooperativeKernel(meet, 4096, 256, nullptr) != cudaSuccess) cudaGetLastError();
  meet<<<2, 32>>>();
  cudaDeviceSynchronize();
}
