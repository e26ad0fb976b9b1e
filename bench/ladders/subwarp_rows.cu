// Chapter 17: short rows, with a thread, a warp or a small tile for each.
#include "subwarp_rows.hpp"

#include "checked_array.cuh"

namespace {

constexpr int kWidth = 8;
constexpr int kRows = 1 << 23;
constexpr int kThreads = 256;

__global__ void thread_for_each(const float* in, float* out, int width) {
  const int first = (blockIdx.x * kThreads + threadIdx.x) * width;
  float sum = 0;
  for (int x = 0; x < width; ++x) sum += in[first + x];
  for (int x = 0; x < width; ++x) out[first + x] = in[first + x] - sum / width;
}

template <int kSize>
__global__ void lanes_for_each(const float* in, float* out, int width) {
  const int column = threadIdx.x % kSize;
  const int cell = (blockIdx.x * kThreads + threadIdx.x) / kSize * width + column;
  const float value = column < width ? in[cell] : 0;
  float sum = value;
  for (int bit = 1; bit < kSize; bit *= 2) sum += __shfl_xor_sync(0xffffffff, sum, bit);
  if (column < width) out[cell] = value - sum / width;
}

void subwarp_rows() {
  const auto values = bench::scrambled<float>(kRows * kWidth, 999, 0);
  std::vector<float> expected(values.size());
  for (size_t first = 0; first < values.size(); first += kWidth) {
    float sum = 0;
    for (int x = 0; x < kWidth; ++x) sum += values[first + x];
    for (int x = 0; x < kWidth; ++x) expected[first + x] = values[first + x] - sum / kWidth;
  }
  const bench::CheckedArray<float> source(values), target(values.size());
  const float* in = source.data();
  float* out = target.data();

  bench::Problem problem;
  problem.name = "subwarp_rows";
  problem.description = "Centring 2^23 rows of 8 floats";
  problem.work = 2.0 * source.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  target.judge(problem, expected);

  constexpr int kBlocks = kRows / kThreads;
  bench::measure(
      problem,
      {"a warp for each row",
       [&] { lanes_for_each<32><<<32 * kBlocks, kThreads>>>(in, out, kWidth); }},
      {{"a thread for each row", [&] { thread_for_each<<<kBlocks, kThreads>>>(in, out, kWidth); }},
       {"8 lanes for each row",
        [&] { lanes_for_each<8><<<8 * kBlocks, kThreads>>>(in, out, kWidth); }},
       {"subwarp_rows: 4 rows at a time", [&] { centre_rows(in, out, kWidth, kRows); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(subwarp_rows);

}  // namespace
