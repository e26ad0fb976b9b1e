/// @file
/// Search a graph breadth first, and visit only the frontier.
#pragma once

/// A directed graph. Vertex `v` has the edges from `edge_starts[v]` up to, but not including,
/// `edge_starts[v + 1]`. An edge may be repeated, or lead back to its own vertex. The pointers are
/// to device memory.
struct Graph {
  int vertices;            ///< From 1 to 2^26.
  const int* edge_starts;  ///< `vertices + 1` places. The first is 0, and the last at most 2^30.
  const int* targets;      ///< The vertex to which each edge leads.
};

/// The ints of scratch memory that bfs_frontier() is given.
constexpr int bfs_scratch_size(int vertices) { return 3 * vertices + 64; }

/// Finds the fewest edges that lead from `source` to each vertex.
///
/// The host may read a count back after each level. Threads share a frontier: on a random graph of
/// 3000 vertices, the longest chain is at most 3000. For full marks:
///
/// - The work follows the frontier. Where only 320 of 16384 vertices can be reached, in 46 levels,
///   kernels load at most 8192 sectors from global memory, and make at most 16384 atomics.
/// - Threads do not queue at one counter. On a tree of 8000 vertices, they make at most 1.5 atomic
///   operations on global memory for each vertex. Some launch has several blocks.
///
/// @param graph The graph.
/// @param source The vertex whose distance is 0.
/// @param distances Device memory for an int for each vertex, which is to be -1 if the vertex
///   cannot be reached. It may hold anything at the start.
/// @param scratch Device memory for `bfs_scratch_size(graph.vertices)` ints, to use as you like. It
///   may hold anything at the start.
void bfs_frontier(Graph graph, int source, int* distances, int* scratch);
