// Chapter 20: counting neighbours in cells, against chapter 12's tiles over all pairs.
#include "particle_binning.hpp"

#include <algorithm>
#include <numeric>

#include "checked_array.cuh"

namespace {

constexpr int kParticles = 1 << 18;
constexpr int kSide = 256;
constexpr int kThreads = 256;

__global__ void all_pairs(const float2* positions, int* neighbours) {
  __shared__ float2 tile[kThreads];
  const int i = blockIdx.x * kThreads + threadIdx.x;
  const float2 p = positions[i];
  int near = -1;
  for (int start = 0; start < kParticles; start += kThreads) {
    tile[threadIdx.x] = positions[start + threadIdx.x];
    __syncthreads();
    for (const float2 other : tile) {
      near += (other.x - p.x) * (other.x - p.x) + (other.y - p.y) * (other.y - p.y) < 1;
    }
    __syncthreads();
  }
  neighbours[i] = near;
}

// Sweeps from left to right, so it shares no method with either contender.
std::vector<int> count_on_host(const std::vector<float2>& positions) {
  std::vector<int> order(kParticles);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](int one, int other) { return positions[one].x < positions[other].x; });
  std::vector<int> counts(kParticles);
  for (int i = 0; i < kParticles; ++i) {
    for (int j = i + 1; j < kParticles; ++j) {
      const float dx = positions[order[j]].x - positions[order[i]].x;
      const float dy = positions[order[j]].y - positions[order[i]].y;
      if (dx >= 1) break;
      if (dx * dx + dy * dy >= 1) continue;
      ++counts[order[i]];
      ++counts[order[j]];
    }
  }
  return counts;
}

void neighbourhoods() {
  // Coordinates are 64ths, so no count depends on rounding.
  const std::vector<float> steps = bench::scrambled<float>(2 * kParticles, 64 * kSide, 1);
  std::vector<float2> host_positions(kParticles);
  for (int i = 0; i < kParticles; ++i)
    host_positions[i] = {steps[2 * i] / 64, steps[2 * i + 1] / 64};
  const std::vector<int> expected = count_on_host(host_positions);
  const bench::CheckedArray<float2> positions(host_positions);
  const bench::CheckedArray<int> neighbours(kParticles);
  const bench::CheckedArray<int> scratch(binning_scratch_size(kParticles, kSide));

  bench::Problem problem;
  problem.name = "particle_binning";
  problem.description = "The neighbours of 2^18 particles, 4 to a cell on average";
  problem.work = kParticles;
  problem.unit = "Gpoints/s";
  neighbours.judge(problem, expected);

  const auto in_tiles = [&] {
    all_pairs<<<kParticles / kThreads, kThreads>>>(positions.data(), neighbours.data());
  };
  const auto in_cells = [&] {
    count_neighbours(positions.data(), kParticles, kSide, neighbours.data(), scratch.data());
  };
  bench::measure(problem, {"all pairs, in tiles", in_tiles}, {{"particle_binning", in_cells}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(neighbourhoods);

}  // namespace
