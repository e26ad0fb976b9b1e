// A vertex is listed only once in the whole search. So all the frontiers fit in one queue, each
// behind the one before, and its length never has to be reset.
#include "bfs_frontier.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;
// They read neighbouring edges together, and a vertex with few edges wastes only a few lanes.
constexpr int kLanesPerVertex = 4;
constexpr int kVerticesPerBlock = kThreads / kLanesPerVertex;
constexpr int kRoom = 1024;
constexpr int kUnreached = -1;

__global__ void start_at(int source, int* distances, int* queue, int* length) {
  distances[source] = 0;
  queue[0] = source;
  *length = 1;
}

__global__ void expand(Graph graph, int begin, int end, int level, int* distances, int* queue,
                       int* length) {
  __shared__ int ours[kRoom];
  __shared__ int found;
  __shared__ int start;
  const int t = threadIdx.x;
  if (t == 0) found = 0;
  __syncthreads();  // The block's list is empty.

  const int i = begin + blockIdx.x * kVerticesPerBlock + t / kLanesPerVertex;
  if (i < end) {
    const int vertex = queue[i];
    const int stop = graph.edge_starts[vertex + 1];
    for (int k = graph.edge_starts[vertex] + t % kLanesPerVertex; k < stop; k += kLanesPerVertex) {
      const int target = graph.targets[k];
      // Of all the threads that come to a new vertex, exactly one finds it unreached.
      if (atomicCAS(&distances[target], kUnreached, level) != kUnreached) continue;
      const int place = atomicAdd(&found, 1);
      if (place < kRoom) {
        ours[place] = target;
      } else {
        queue[atomicAdd(length, 1)] = target;
      }
    }
  }
  __syncthreads();  // The list is complete.

  const int listed = min(found, kRoom);
  if (t == 0 && listed > 0) start = atomicAdd(length, listed);
  __syncthreads();  // Its place in the queue is known.

  for (int j = t; j < listed; j += kThreads) queue[start + j] = ours[j];
}

void bfs_frontier(Graph graph, int source, int* distances, int* scratch) {
  int* const queue = scratch;
  int* const length = scratch + graph.vertices;
  CUDA_CHECK(cudaMemset(distances, 0xff, graph.vertices * sizeof(int)));  // All are kUnreached.
  start_at<<<1, 1>>>(source, distances, queue, length);
  CUDA_CHECK(cudaGetLastError());
  for (int begin = 0, end = 1, level = 1; begin < end; ++level) {
    const int blocks = (end - begin + kVerticesPerBlock - 1) / kVerticesPerBlock;
    expand<<<blocks, kThreads>>>(graph, begin, end, level, distances, queue, length);
    CUDA_CHECK(cudaGetLastError());
    begin = end;
    CUDA_CHECK(cudaMemcpy(&end, length, sizeof(int), cudaMemcpyDeviceToHost));
  }
}
