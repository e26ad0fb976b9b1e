// expect: race
// How many moves does a knight need from the corner to each square? Some squares are listed twice.
#include <course/check.hpp>
#include <cstdio>

constexpr int kSquares = 64;
constexpr int kRoom = 4096;

// The square that a move from 0 to 7 leads to, or -1 if that is off the board.
__device__ int jump(int square, int move) {
  const int across = (move & 1 ? 1 : 2) * (move & 2 ? 1 : -1);
  const int down = (move & 1 ? 2 : 1) * (move & 4 ? 1 : -1);
  const int x = square % 8 + across;
  const int y = square / 8 + down;
  return x >= 0 && x < 8 && y >= 0 && y < 8 ? y * 8 + x : -1;
}

// [kernel]
__global__ void one_more_move(const int* frontier, int level, int* moves, int* next, int* size) {
  const int square = jump(frontier[threadIdx.x / 8], threadIdx.x % 8);
  if (square < 0 || moves[square] != -1) return;  // Wrong: another thread may be looking too.
  moves[square] = level;
  next[atomicAdd(size, 1)] = square;
}
// [kernel]

int main() {
  int* moves = nullptr;
  CUDA_CHECK(cudaMallocManaged(&moves, (kSquares + 1 + kRoom) * sizeof(int)));
  int* const size = moves + kSquares;
  int* frontier = size + 1;
  for (int square = 0; square < kSquares; ++square) moves[square] = square == 0 ? 0 : -1;
  frontier[0] = 0;
  std::printf("Frontiers:");
  for (int level = 1, listed = 1; listed > 0; ++level) {
    std::printf(" %d", listed);
    *size = 0;
    one_more_move<<<1, 8 * listed>>>(frontier, level, moves, frontier + listed, size);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    frontier += listed;
    listed = *size;
  }
  for (int square = 0; square < kSquares; ++square) {
    std::printf("%s%d", square % 8 == 0 ? "\n  " : " ", moves[square]);
  }
  std::printf("\n");
  CUDA_CHECK(cudaFree(moves));
}
