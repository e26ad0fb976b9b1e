// Chapter 21: a scan and a minimum of each row. The work is one read and one write of each element.
#include "cub_block_collectives.hpp"

#include <algorithm>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <numeric>

#include "checked_array.cuh"

namespace {

constexpr int kWalks = 1 << 16;
constexpr int kCount = kWalks * kLongestWalk;

template <int kEach>
__global__ void with_plain_accesses(const int* rises, int* heights) {
  using Scan = cub::BlockScan<int, kLongestWalk / kEach, cub::BLOCK_SCAN_WARP_SCANS>;
  using Reduce = cub::BlockReduce<int, kLongestWalk / kEach>;
  __shared__ typename Scan::TempStorage for_scan;
  __shared__ typename Reduce::TempStorage for_reduce;
  __shared__ int lowest;
  const int first = blockIdx.x * kLongestWalk + threadIdx.x * kEach;
  int own[kEach];
  for (int k = 0; k < kEach; ++k) own[k] = rises[first + k];
  Scan(for_scan).InclusiveSum(own, own);
  const int reduced = Reduce(for_reduce).Reduce(own, cuda::minimum<int>());
  if (threadIdx.x == 0) lowest = reduced;
  __syncthreads();
  for (int k = 0; k < kEach; ++k) heights[first + k] = own[k] - lowest;
}

void walks() {
  std::vector<int> host_rises = bench::scrambled<int>(kCount, 19, 1);
  for (int& rise : host_rises) rise -= 9;
  std::vector<int> expected = host_rises;
  for (auto row = expected.begin(); row != expected.end(); row += kLongestWalk) {
    const auto end = std::partial_sum(row, row + kLongestWalk, row);
    const int lowest = *std::min_element(row, end);
    std::for_each(row, end, [&](int& height) { height -= lowest; });
  }
  const bench::CheckedArray<int> rises(host_rises);
  const bench::CheckedArray<int> finished(expected);
  const bench::CheckedArray<int> heights(kCount);
  int* const out = heights.data();

  bench::Problem problem;
  problem.name = "cub_block_collectives";
  problem.description = "The heights of 2^16 walks of 1024 steps";
  problem.work = 2.0 * rises.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  heights.judge(problem, expected);

  const auto copy = [&] {
    CUDA_CHECK(cudaMemcpyAsync(out, finished.data(), heights.bytes(), cudaMemcpyDeviceToDevice));
  };
  bench::measure(
      problem, {"a copy of as many bytes", copy},
      {{"1 step for each thread",
        [&] { with_plain_accesses<1><<<kWalks, kLongestWalk>>>(rises.data(), out); }},
       {"8 steps, loaded directly",
        [&] { with_plain_accesses<8><<<kWalks, kLongestWalk / 8>>>(rises.data(), out); }},
       {"cub_block_collectives",
        [&] { heights_above_lowest(rises.data(), out, kWalks, kLongestWalk); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(walks);

}  // namespace
