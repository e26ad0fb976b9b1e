// Chapter 9: the sums of a matrix's rows. The peer is CUB's segmented reduction.
#ifndef BENCH_ESTIMATES
#include <cub/device/device_segmented_reduce.cuh>
#endif

#include "checked_array.cuh"
#include "coalescing.hpp"

namespace {

constexpr int kWidth = 1024;
// So many rows that one thread for each is enough to fill the GPU.
constexpr int kHeight = 1 << 18;

__global__ void thread_per_row_kernel(const float* matrix, float* sums, int width, int height) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= height) return;
  float sum = 0;
  for (int x = 0; x < width; ++x) sum += matrix[row * width + x];
  sums[row] = sum;
}

void coalescing() {
  const std::vector<float> cells = bench::scrambled<float>(size_t{kWidth} * kHeight, 100, 1);
  std::vector<float> expected(kHeight);
  for (size_t i = 0; i < cells.size(); ++i) expected[i / kWidth] += cells[i];
  std::vector<int> row_starts(kHeight + 1);
  for (int row = 0; row <= kHeight; ++row) row_starts[row] = row * kWidth;
  const bench::CheckedArray<float> matrix(cells);
  const bench::CheckedArray<int> starts(row_starts);
  const bench::CheckedArray<float> sums(kHeight);

  size_t scratch_bytes = 0;
  const auto reduce = [&](void* scratch) {
    BENCH_LIBRARY(CUDA_CHECK(cub::DeviceSegmentedReduce::Sum(scratch, scratch_bytes, matrix.data(),
                                                             sums.data(), kHeight, starts.data(),
                                                             starts.data() + 1)));
  };
  reduce(nullptr);
  const bench::CheckedArray<char> scratch(scratch_bytes + 1);

  bench::Problem problem;
  problem.name = "coalescing";
  problem.description = "The sums of 2^18 rows of 1024 floats";
  problem.work = static_cast<double>(matrix.bytes() + sums.bytes());
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  sums.judge(problem, expected);
  const auto thread_per_row = [&] {
    thread_per_row_kernel<<<kHeight / 256, 256>>>(matrix.data(), sums.data(), kWidth, kHeight);
  };
  bench::measure(problem, {"cub::DeviceSegmentedReduce", [&] { reduce(scratch.data()); }},
                 {{"one thread for each row", thread_per_row},
                  {"coalescing", [&] { row_sums(matrix.data(), sums.data(), kWidth, kHeight); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(coalescing);

}  // namespace
