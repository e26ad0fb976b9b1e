// Chapter 16: a swizzled tile, against a plain one and a padded one.
#include <algorithm>

#include "checked_array.cuh"
#include "swizzled_tile.hpp"

namespace {

constexpr int kTanks = 1 << 21;
constexpr int kDays = 4 * kChunks;

__device__ float4 after_four_days(float4 flows, float& level) {
  const auto add = [&](float flow) { return level = fminf(fmaxf(level + flow, 0), kFull); };
  return {add(flows.x), add(flows.y), add(flows.z), add(flows.w)};
}

template <int kPadding>
__global__ void in_rows(const float4* flows, float4* levels, int /*tanks*/) {
  __shared__ float4 tile[kRows][kChunks + kPadding];
  const int first = blockIdx.x * kRows * kChunks;
  const int t = threadIdx.x;
  for (int round = 0; round < kChunks; ++round) {
    const int i = round * kRows + t;
    tile[i / kChunks][i % kChunks] = flows[first + i];
  }
  __syncthreads();
  float level = 0;
  for (int chunk = 0; chunk < kChunks; ++chunk) {
    tile[t][chunk] = after_four_days(tile[t][chunk], level);
  }
  __syncthreads();
  for (int round = 0; round < kChunks; ++round) {
    const int i = round * kRows + t;
    levels[first + i] = tile[i / kChunks][i % kChunks];
  }
}

__global__ void without_a_tile(const float4* flows, float4* levels, int /*tanks*/) {
  const int first = (blockIdx.x * kRows + threadIdx.x) * kChunks;
  float level = 0;
  for (int i = first; i < first + kChunks; ++i) levels[i] = after_four_days(flows[i], level);
}

void swizzle() {
  auto values = bench::scrambled<float>(kTanks * kDays, 99, 0);
  std::vector<float> expected(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] -= 45;
    expected[i] = std::clamp((i % kDays == 0 ? 0 : expected[i - 1]) + values[i], 0.0f, kFull);
  }
  const bench::CheckedArray<float> flows(values), levels(values.size());

  bench::Problem problem;
  problem.name = "swizzle";
  problem.description = "Following 2^21 tanks for 32 days, with a thread for each";
  problem.work = 2.0 * flows.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  levels.judge(problem, expected);

  const auto contender = [&](const char* name, TankKernel kernel) {
    return bench::Contender{name, [&, kernel] {
                              kernel<<<kTanks / kRows, kRows>>>(
                                  reinterpret_cast<const float4*>(flows.data()),
                                  reinterpret_cast<float4*>(levels.data()), kTanks);
                            }};
  };
  bench::measure(problem, contender("padded tile, 18 KiB", in_rows<1>),
                 {contender("no tile", without_a_tile), contender("plain tile, 16 KiB", in_rows<0>),
                  contender("swizzled_tile, 16 KiB", tank_kernel())});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(swizzle);

}  // namespace
