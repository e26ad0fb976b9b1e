// No sorting: each cell has a linked list, and a particle puts itself at the front with one swap.
#include "particle_binning.hpp"

#include <course/check.hpp>

__global__ void link_up(const float2* positions, int n, int side, int* first, int* next) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  next[i] = atomicExch(&first[int(positions[i].y) * side + int(positions[i].x)], i);
}

__global__ void follow(const float2* positions, int n, int side, const int* first, const int* next,
                       int* neighbours) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int count = 0;
  for (int around = 0; around < 9; ++around) {
    const int x = int(positions[i].x) + around % 3 - 1;
    const int y = int(positions[i].y) + around / 3 - 1;
    if (x < 0 || x >= side || y < 0 || y >= side) continue;
    for (int j = first[y * side + x]; j != -1; j = next[j]) {
      const float dx = positions[j].x - positions[i].x;
      const float dy = positions[j].y - positions[i].y;
      if (j != i && dx * dx + dy * dy < 1) ++count;
    }
  }
  neighbours[i] = count;
}

void count_neighbours(const float2* positions, int n, int side, int* neighbours, int* scratch) {
  int* const first = scratch + n;
  CUDA_CHECK(cudaMemset(first, 0xff, side * side * sizeof(int)));
  link_up<<<n / 128 + 1, 128>>>(positions, n, side, first, scratch);
  follow<<<n / 128 + 1, 128>>>(positions, n, side, first, scratch, neighbours);
  CUDA_CHECK(cudaGetLastError());
}
