// Chapter 19: the 32 largest scores. The peer finds only the largest, for the cost of one read.
#include "top_k.hpp"

#ifndef BENCH_ESTIMATES
#include <cub/device/device_reduce.cuh>
#endif

#include "on_device.cuh"

namespace {

constexpr int kCount = 1 << 28;
constexpr int kWanted = 32;

// Each whole number below kCount once, as the bits of a float from 1 up. Such floats are in the
// same order as their bits. Every step of the shuffle can be undone, so no two numbers meet.
struct Score {
  bool is_shuffled;
  unsigned seed;
  __host__ __device__ float operator()(unsigned i) const {
    for (int round = 0; is_shuffled && round < 4; ++round) {
      i = ((i ^ i >> 13) * 0x9e3779b1 + seed) % kCount;
    }
    const unsigned bits = 0x3f800000 + i;  // Those of 1, and of the floats after it.
    float score;
    memcpy(&score, &bits, sizeof score);
    return score;
  }
};

struct IsInPlace {
  const float* top;
  __device__ bool operator()(int i) const { return top[i] == Score{false, 0}(kCount - 1 - i); }
};

void measure_top(const char* name, const char* description, bool is_shuffled) {
  const bench::CheckedArray<float> scores(kCount);
  const bench::CheckedArray<float> top(kWanted);
  const bench::CheckedArray<float> lists(top_scratch_size(kCount));
  bench::fill_whole(scores.data(), kCount, Score{is_shuffled, bench::seed()});

  int found = 0;
  size_t bytes = 0;
  const auto largest_with_cub = [&](void* scratch) {
    BENCH_LIBRARY(
        CUDA_CHECK(cub::DeviceReduce::Max(scratch, bytes, scores.data(), top.data(), kCount)));
    found = 1;
  };
  largest_with_cub(nullptr);
  const bench::CheckedArray<char> scratch(bytes);
  const auto all_wanted = [&] {
    top_k(scores.data(), kCount, kWanted, top.data(), lists.data());
    found = kWanted;
  };

  bench::Problem problem;
  problem.name = name;
  problem.description = description;
  problem.work = static_cast<double>(scores.bytes());
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] { top.poison(); };
  problem.fault = [&] { return bench::first_fault(found, IsInPlace{top.data()}); };
  bench::measure(problem, {"cub::DeviceReduce::Max", [&] { largest_with_cub(scratch.data()); }},
                 {{"top_k", all_wanted}});
}

void tops() {
  measure_top("top_k", "The 32 largest of 2^28 floats in a random order", true);
  measure_top("top_k_rising", "The 32 largest of 2^28 floats in rising order", false);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(tops);

}  // namespace
