// Tiles, and groups that are found while the kernel runs.
// [header]
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;
// [header]

#include <course/check.hpp>
#include <cstdio>

constexpr int kPlayers = 16;
__managed__ int cards[kPlayers] = {3, 9, 4, 7, 12, 2, 5, 8, 6, 1, 10, 13, 11, 4, 2, 3};
__managed__ int shown[3][kPlayers];

// [tables]
__global__ void play_at_tables() {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<4> table = cg::tiled_partition<4>(block);
  const int me = block.thread_rank();
  shown[0][me] = table.meta_group_rank();
  shown[1][me] = table.thread_rank();
  shown[2][me] = cg::reduce(table, cards[me], cg::greater<int>());
}
// [tables]

// [parties]
__global__ void form_parties() {
  const int me = threadIdx.x;
  if (cards[me] < 5) return;
  const cg::coalesced_group players = cg::coalesced_threads();
  const cg::coalesced_group party = cg::labeled_partition(players, cards[me] % 2);
  shown[0][me] = players.thread_rank();
  shown[1][me] = party.thread_rank();
  shown[2][me] = party.size();
}
// [parties]

void print_row(const char* name, const int* values) {
  std::printf("%-16s", name);
  for (int i = 0; i < kPlayers; ++i) {
    values[i] < 0 ? std::printf("  .") : std::printf("%3d", values[i]);
  }
  std::printf("\n");
}

void show(void (*kernel)(), std::initializer_list<const char*> names) {
  for (auto& row : shown) {
    for (int& value : row) value = -1;
  }
  kernel<<<1, kPlayers>>>();
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  print_row("card", cards);
  int row = 0;
  for (const char* name : names) print_row(name, shown[row++]);
}

int main() {
  std::printf("[tables]\n");
  show(play_at_tables, {"table", "seat", "highest card"});
  std::printf("[parties]\n");
  show(form_parties, {"rank of all", "rank in party", "size of party"});
}
