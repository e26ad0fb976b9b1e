// Chapter 20: breadth-first search. The Toolkit has none, so the peer is the plainest way.
#include <random>

#include "bfs_frontier.hpp"
#include "checked_array.cuh"

namespace {

constexpr int kSide = 2048;
constexpr int kVertices = kSide * kSide;
constexpr int kThreads = 256;

// The usual form, which races on purpose: whether a thread sees -1 or this level, the result is the
// same.
__global__ void sweep(Graph graph, int level, volatile int* distances, int* found) {
  const int vertex = blockIdx.x * kThreads + threadIdx.x;
  if (distances[vertex] != level - 1) return;
  for (int k = graph.edge_starts[vertex]; k < graph.edge_starts[vertex + 1]; ++k) {
    const int target = graph.targets[k];
    if (distances[target] != -1) continue;
    distances[target] = level;
    *found = level;
  }
}

__global__ void expand(Graph graph, int begin, int end, int level, int* distances, int* queue,
                       int* length) {
  const int i = begin + blockIdx.x * kThreads + threadIdx.x;
  if (i >= end) return;
  const int vertex = queue[i];
  const int stop = graph.edge_starts[vertex + 1];
  for (int k = graph.edge_starts[vertex]; k < stop; ++k) {
    const int target = graph.targets[k];
    if (atomicCAS(&distances[target], -1, level) == -1) queue[atomicAdd(length, 1)] = target;
  }
}

__global__ void start(int* distances, int* queue, int* length, int first_length) {
  distances[0] = queue[0] = 0;
  *length = first_length;
}

int fetch(const int* counter) {
  int value = 0;
  CUDA_CHECK(cudaMemcpy(&value, counter, sizeof(int), cudaMemcpyDeviceToHost));
  return value;
}

template <typename Target>
void measure(const char* name, const std::string& description, int degree, Target target_of) {
  std::vector<int> starts = {0};
  std::vector<int> targets;
  for (int vertex = 0; vertex < kVertices; ++vertex) {
    for (int edge = 0; edge < degree; ++edge) targets.push_back(target_of(vertex, edge));
    starts.push_back(static_cast<int>(targets.size()));
  }
  std::vector<int> expected(kVertices, -1);
  expected[0] = 0;
  std::vector<int> order = {0};
  for (size_t i = 0; i < order.size(); ++i) {
    for (int k = starts[order[i]]; k < starts[order[i] + 1]; ++k) {
      if (expected[targets[k]] != -1) continue;
      expected[targets[k]] = expected[order[i]] + 1;
      order.push_back(targets[k]);
    }
  }
  const bench::CheckedArray<int> device_starts(starts);
  const bench::CheckedArray<int> device_targets(targets);
  const bench::CheckedArray<int> result(kVertices);
  const bench::CheckedArray<int> scratch(bfs_scratch_size(kVertices));
  const Graph graph = {kVertices, device_starts.data(), device_targets.data()};
  int* const distances = result.data();
  int* const queue = scratch.data();
  int* const counter = queue + kVertices;

  bench::Problem problem;
  problem.name = name;
  problem.description = description + ", in " + std::to_string(expected[order.back()]) + " levels";
  problem.work = static_cast<double>(targets.size());
  problem.unit = "Gedges/s";
  result.judge(problem, expected);
  problem.poison = [&] { CUDA_CHECK(cudaMemset(distances, 0x7f, result.bytes())); };

  const auto by_sweeps = [&] {
    CUDA_CHECK(cudaMemset(distances, 0xff, result.bytes()));
    start<<<1, 1>>>(distances, queue, counter, 0);
    int level = 0;
    do sweep<<<kVertices / kThreads, kThreads>>>(graph, ++level, distances, counter);
    while (fetch(counter) == level);
  };
  const auto by_tickets = [&] {
    CUDA_CHECK(cudaMemset(distances, 0xff, result.bytes()));
    start<<<1, 1>>>(distances, queue, counter, 1);
    for (int begin = 0, end = 1, level = 1; begin < end; ++level) {
      const int blocks = (end - begin + kThreads - 1) / kThreads;
      expand<<<blocks, kThreads>>>(graph, begin, end, level, distances, queue, counter);
      begin = end;
      end = fetch(counter);
    }
  };
  bench::measure(problem, {"every vertex, every level", by_sweeps},
                 {{"a frontier with one counter", by_tickets},
                  {"bfs_frontier", [&] { bfs_frontier(graph, 0, distances, scratch.data()); }}});
}

void searches() {
  std::mt19937 engine(bench::seed());
  measure("bfs_random", "A search of 2^22 vertices with 8 random edges each", 8,
          [&](int, int) { return static_cast<int>(engine() % kVertices); });
  measure("bfs_grid", "A search of a grid of 2048 x 2048 vertices", 4, [](int vertex, int edge) {
    const int x = vertex % kSide + (edge == 0) - (edge == 1);
    const int y = vertex / kSide + (edge == 2) - (edge == 3);
    return x >= 0 && x < kSide && y >= 0 && y < kSide ? y * kSide + x : vertex;
  });
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(searches);

}  // namespace
