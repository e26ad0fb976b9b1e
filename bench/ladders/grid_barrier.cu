// Chapter 17: a barrier for the grid after each round, against a launch for each.
#include "grid_barrier.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "checked_array.cuh"

namespace {

constexpr int kThreads = 256;

__global__ void one_round(const float* now, float* next, const int* friends) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  next[i] = (now[i] + now[friends[i]]) / 2;
}

// `rounds` is even.
void measure_town(const std::string& name, int power, int rounds) {
  const int n = 1 << power;
  const auto start = bench::scrambled<float>(n, 999, 0);
  // In long rings, opinions are slow to agree, so a missing round shows.
  std::vector<int> heard(n);
  std::iota(heard.begin(), heard.end(), 0);
  std::shuffle(heard.begin(), heard.end(), std::mt19937(bench::seed()));
  std::vector<float> expected = start, before(n);
  for (int round = 0; bench::kChecksResults && round < rounds; ++round) {
    before.swap(expected);
    for (int i = 0; i < n; ++i) expected[i] = (before[i] + before[heard[i]]) / 2;
  }
  const bench::CheckedArray<float> opinions(n), spare(n);
  const bench::CheckedArray<int> friends(heard);

  bench::Problem problem;
  problem.name = name;
  problem.description =
      std::to_string(rounds) + " rounds of gossip among 2^" + std::to_string(power) + " people";
  problem.work = 1.0 * n * rounds;
  problem.unit = "Gmean/s";
  opinions.judge(problem, expected);
  problem.poison = [&] {
    CUDA_CHECK(cudaMemcpy(opinions.data(), start.data(), opinions.bytes(), cudaMemcpyHostToDevice));
  };

  const auto by_launches = [&] {
    for (int round = 0; round < rounds; round += 2) {
      one_round<<<n / kThreads, kThreads>>>(opinions.data(), spare.data(), friends.data());
      one_round<<<n / kThreads, kThreads>>>(spare.data(), opinions.data(), friends.data());
    }
  };
  const auto in_one = [&] { gossip(opinions.data(), spare.data(), friends.data(), n, rounds); };
  bench::measure(problem, {"a launch for each round", by_launches}, {{"grid_barrier", in_one}});
}

void grid_barrier() {
  measure_town("small_gossip", 15, 1000);
  measure_town("large_gossip", 22, 20);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(grid_barrier);

}  // namespace
