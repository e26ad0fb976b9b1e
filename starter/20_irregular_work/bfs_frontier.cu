// Store in distances[v] the fewest edges that lead from `source` to vertex v, or -1 if none do.
// Vertex v's edges lead to graph.targets[k], for k from graph.edge_starts[v] up to, but not
// including, graph.edge_starts[v + 1]. There are graph.vertices vertices, from 1 to 2^26.
//
// `scratch` has room for 3 * graph.vertices + 64 ints, to use as you like. It and `distances` may
// hold anything at the start. All pointers are to device memory.
//
// For full marks a level looks only at its frontier and their edges. And on a tree, there are at
// most 1.5 atomic operations on global memory for each vertex.
#include "bfs_frontier.hpp"

#include <course/check.hpp>

__global__ void expand(Graph graph, const int* frontier, int size, int level, int* distances,
                       int* next, int* next_size) {
  // TODO: Give `level` to each vertex that the frontier leads to, and that has no distance yet.
  // TODO: List each of those exactly once in `next`.
}

void bfs_frontier(Graph graph, int source, int* distances, int* scratch) {
  // TODO: Start with only the source reached, and on the frontier.
  // TODO: Expand one frontier after another, until one is empty.
  CUDA_CHECK(cudaGetLastError());
}
