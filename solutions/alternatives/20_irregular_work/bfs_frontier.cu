// Two frontiers that swap, a thread for each vertex, and no shared memory: the lanes that have
// claimed a vertex take their tickets together.
#include "bfs_frontier.hpp"

#include <course/check.hpp>
#include <utility>

__global__ void expand(Graph graph, const int* frontier, int size, int level, int* distances,
                       int* next, int* next_size) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  int k = i < size ? graph.edge_starts[frontier[i]] : 0;
  const int stop = i < size ? graph.edge_starts[frontier[i] + 1] : 0;
  for (; __any_sync(~0U, k < stop); ++k) {
    const int target = k < stop ? graph.targets[k] : -1;
    const bool is_new = target >= 0 && atomicCAS(&distances[target], -1, level) == -1;
    const unsigned winners = __ballot_sync(~0U, is_new);
    const int first = lane == 0 && winners != 0 ? atomicAdd(next_size, __popc(winners)) : 0;
    const int place = __shfl_sync(~0U, first, 0) + __popc(winners & ((1U << lane) - 1));
    if (is_new) next[place] = target;
  }
}

void bfs_frontier(Graph graph, int source, int* distances, int* scratch) {
  int* frontier = scratch;
  int* next = scratch + graph.vertices;
  int* const next_size = next + graph.vertices;
  CUDA_CHECK(cudaMemset(distances, 0xff, graph.vertices * sizeof(int)));
  CUDA_CHECK(cudaMemset(distances + source, 0, sizeof(int)));
  CUDA_CHECK(cudaMemcpy(frontier, &source, sizeof(int), cudaMemcpyHostToDevice));
  for (int size = 1, level = 1; size > 0; ++level) {
    CUDA_CHECK(cudaMemset(next_size, 0, sizeof(int)));
    expand<<<(size + 127) / 128, 128>>>(graph, frontier, size, level, distances, next, next_size);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&size, next_size, sizeof(int), cudaMemcpyDeviceToHost));
    std::swap(frontier, next);
  }
}
