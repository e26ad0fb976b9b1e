// Chapter 25: a histogram whose bins do not fit in one block's shared memory.
#include "checked_array.cuh"
#include "cluster_histogram.hpp"

namespace {

constexpr int kCount = 1 << 27;
constexpr int kBins = 1 << 16;
constexpr int kHalf = kBins / 2;
constexpr int kAtOnce = 8;  // As in the solution.

__global__ void count_globally(const int* values, unsigned* counts) {
  atomicAdd(&counts[values[blockIdx.x * blockDim.x + threadIdx.x]], 1);
}

// Two blocks read the same values, and each counts those in its half of the bins.
__global__ void count_a_half(const int* values, unsigned* counts) {
  extern __shared__ unsigned part[];
  const unsigned own = blockIdx.x % 2;
  for (int i = threadIdx.x; i < kHalf; i += blockDim.x) part[i] = 0;
  __syncthreads();
  const int stride = gridDim.x / 2 * blockDim.x;
  for (int i = blockIdx.x / 2 * blockDim.x + threadIdx.x; i < kCount; i += kAtOnce * stride) {
    unsigned loaded[kAtOnce];
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) {
      loaded[j] = i + j * stride < kCount ? values[i + j * stride] : kBins;
    }
#pragma unroll
    for (const unsigned value : loaded) {
      if (value / kHalf == own) atomicAdd(&part[value % kHalf], 1);
    }
  }
  __syncthreads();
  for (int i = threadIdx.x; i < kHalf; i += blockDim.x) {
    if (part[i] != 0) atomicAdd(&counts[own * kHalf + i], part[i]);
  }
}

void histograms() {
  const std::vector<int> host_values = bench::scrambled<int>(kCount, kBins, 0);
  std::vector<unsigned> expected(kBins);
  for (const int value : host_values) ++expected[value];
  const bench::CheckedArray<int> values(host_values);
  const bench::CheckedArray<unsigned> counts(kBins);
  int multiprocessors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  constexpr int kBytes = kHalf * sizeof(unsigned);
  CUDA_CHECK(
      cudaFuncSetAttribute(count_a_half, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes));

  bench::Problem problem;
  problem.name = "many_bins";
  problem.description = "The histogram of 2^27 ints in 65536 bins, all equally likely";
  problem.work = static_cast<double>(values.bytes());
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  counts.judge(problem, expected);
  const auto globally = [&] {
    CUDA_CHECK(cudaMemsetAsync(counts.data(), 0, counts.bytes()));
    count_globally<<<kCount / 256, 256>>>(values.data(), counts.data());
  };
  const auto in_halves = [&] {
    CUDA_CHECK(cudaMemsetAsync(counts.data(), 0, counts.bytes()));
    count_a_half<<<multiprocessors / 2 * 2, 1024, kBytes>>>(values.data(), counts.data());
  };
  bench::measure(problem, {"global atomics", globally},
                 {{"two blocks read each value", in_halves},
                  {"cluster_histogram",
                   [&] { cluster_histogram(values.data(), kCount, counts.data(), kBins); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(histograms);

}  // namespace
