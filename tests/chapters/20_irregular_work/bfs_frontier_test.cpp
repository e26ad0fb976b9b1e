#include "bfs_frontier.hpp"

#include <algorithm>
#include <cmath>
#include <grading/grading.hpp>

using namespace grading;

namespace {

// Each vertex's targets.
using Edges = std::vector<std::vector<int>>;

std::vector<int> search(const Edges& edges, int source) {
  std::vector<int> distances(edges.size(), -1);
  distances[source] = 0;
  std::vector<int> queue = {source};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const int target : edges[queue[i]]) {
      if (distances[target] != -1) continue;
      distances[target] = distances[queue[i]] + 1;
      queue.push_back(target);
    }
  }
  return distances;
}

Run check_search(const Edges& edges, int source) {
  const int vertices = static_cast<int>(edges.size());
  std::vector<int> starts = {0};
  std::vector<int> targets;
  for (const std::vector<int>& own : edges) {
    targets.insert(targets.end(), own.begin(), own.end());
    starts.push_back(static_cast<int>(targets.size()));
  }
  const DeviceArray<int> device_starts(starts);
  const DeviceArray<int> device_targets(targets);
  const auto distances = DeviceArray<int>::poisoned(vertices);
  const auto scratch = DeviceArray<int>::uninitialized(bfs_scratch_size(vertices));
  const Graph graph = {vertices, device_starts.data(), device_targets.data()};

  Run ran = run([&] { bfs_frontier(graph, source, distances.data(), scratch.data()); });

  expect_equal("distances", distances, search(edges, source));
  expect(targets.empty() || !ran.launches.empty(), "Your code launched no kernel.");
  return ran;
}

// Its streets go both ways. Any further vertices have no edges.
Edges town(int width, int height, int vertices) {
  Edges edges(vertices);
  const auto link = [&](int one, int other) {
    edges[one].push_back(other);
    edges[other].push_back(one);
  };
  for (int v = 0; v < width * height; ++v) {
    if (v % width > 0) link(v, v - 1);
    if (v >= width) link(v, v - width);
  }
  return edges;
}

Edges tree(int vertices, int fewest_children, int most_children) {
  Edges edges(vertices);
  for (int parent = 0, next = 1; next < vertices; ++parent) {
    const int children = random_int(fewest_children, most_children);
    for (int i = 0; i < children && next < vertices; ++i) edges[parent].push_back(next++);
  }
  return edges;
}

// The counter of atomics includes those on shared memory, but each line's requests tell them apart.
long global_atomics(const Run& ran) {
  require_emulator("count what a kernel does");
  double total = 0;
  for (const Line& line : ran.lines) {
    const double global = line.counter("global_atomic_requests");
    const double all = global + line.counter("shared_atomic_requests");
    if (global > 0) total += line.counter("atomics") * global / all;
  }
  return std::lround(total);
}

}  // namespace

GRADED_TEST(SearchesSmallGraphs, 2) {
  with_case("a path of 5 vertices, from vertex 1", [] { check_search(town(5, 1, 5), 1); });
  with_case("a square of 4 vertices, and 2 with no edges", [] { check_search(town(2, 2, 6), 0); });
  with_case("a grid of 9 x 7 vertices, from vertex 30", [] { check_search(town(9, 7, 63), 30); });
  with_case("one vertex", [] { check_search(Edges(1), 0); });
}

GRADED_TEST(SearchesRandomGraphs, 2) {
  for_each_size({31, 257, 3000}, [](int n) {
    Edges edges(n);
    for (std::vector<int>& own : edges) own = random_ints(random_int(0, 8), 0, n - 1);
    edges[n / 2] = random_ints(20, 0, n - 1);
    const Run ran = check_search(edges, n / 2);
    if (!on_emulator()) return;
    expect_at_most(ran, "longest_chain", 3000, "Give each vertex of a frontier its own thread.");
  });
}

GRADED_TEST(AFewVerticesFindThousands, 1) {
  with_case("a tree in which 70 vertices have 70 children each, and those a child or none", [] {
    Edges edges = tree(1 + 70 + 70 * 70, 70, 70);
    for (int leaf = 71; leaf < 71 + 70 * 70; leaf += 5) {
      edges[leaf].push_back(static_cast<int>(edges.size()));
      edges.emplace_back();
    }
    check_search(edges, 0);
  });
}

GRADED_TEST(WorkFollowsTheFrontier, 2) {
  with_case("a grid of 8 x 40 vertices, among 16384", [] {
    const Run ran = check_search(town(8, 40, 16384), 0);
    const std::string advice =
        "Each level seems to look at every vertex. Keep a list of the frontier, and launch only "
        "enough threads for that.";
    expect_at_most(ran, "global_load_sectors", 8192, advice);
    expect_at_most(ran, "atomics", 16384, advice);
  });
}

GRADED_TEST(NeedsFewGlobalAtomics, 3) {
  constexpr int kVertices = 8000;
  with_case(text("a tree of ", kVertices, " vertices"), [] {
    const Run ran = check_search(tree(kVertices, 2, 5), 0);
    const long atomics = global_atomics(ran);
    expect(std::any_of(ran.launches.begin(), ran.launches.end(),
                       [](const Launch& launch) { return launch.blocks() > 1; }),
           "No launch had more than one block. Let the grid grow with the frontier.");
    expect(atomics <= kVertices * 3 / 2,
           text("The result is right, but your code makes ", atomics,
                " atomic operations on global memory; full marks need at most ", kVertices * 3 / 2,
                ".\nClaiming takes one for each vertex. So let a block or a warp reserve room in "
                "the next frontier for all that it has found, with one more."));
  });
}
