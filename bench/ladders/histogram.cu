// Chapter 12: the histogram of bytes, once with every value equally likely and once with most of
// them alike.
#include "histogram.hpp"

#include <course/check.hpp>
#ifndef BENCH_ESTIMATES
#include <cub/device/device_histogram.cuh>
#endif
#include <random>

#include "../harness.hpp"

namespace {

constexpr int kCount = 1 << 30;
constexpr int kBlocks = 4096;

__global__ void global_atomics(const unsigned char* bytes, int n, unsigned* counts) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&counts[bytes[i]], 1);
  }
}

// Blocks have kBins threads.
__global__ void copy_for_each_block(const unsigned char* bytes, int n, unsigned* counts) {
  __shared__ unsigned copy[kBins];
  copy[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&copy[bytes[i]], 1);
  }
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], copy[threadIdx.x]);
}

// As the last, with the solution's vector loads, so that the table tells the two gains apart.
__global__ void with_vector_loads(const unsigned char* bytes, int n, unsigned* counts) {
  __shared__ unsigned copy[kBins];
  copy[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n / 16; i += gridDim.x * blockDim.x) {
    const uint4 group = reinterpret_cast<const uint4*>(bytes)[i];
    const unsigned words[] = {group.x, group.y, group.z, group.w};
    for (const unsigned word : words) {
      for (int shift = 0; shift < 32; shift += 8) atomicAdd(&copy[(word >> shift) & 0xff], 1);
    }
  }
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], copy[threadIdx.x]);
}

void measure_histogram(const std::string& name, const std::string& data, unsigned zeros_in_ten) {
  std::mt19937_64 engine(bench::seed());
  std::vector<unsigned char> host_bytes(kCount);
  std::vector<unsigned> expected(kBins);
  for (int i = 0; i < kCount; i += 2) {
    const auto bits = engine();
    for (int half = 0; half < 2; ++half) {
      const auto draw = static_cast<unsigned>(bits >> 32 * half);
      host_bytes[i + half] = (draw >> 8) % 10 < zeros_in_ten ? 0 : draw & 0xff;
      ++expected[host_bytes[i + half]];
    }
  }
  constexpr size_t kResultBytes = kBins * sizeof(unsigned);
  unsigned char* bytes = nullptr;
  unsigned* counts = nullptr;
  CUDA_CHECK(cudaMalloc(&bytes, kCount));
  CUDA_CHECK(cudaMalloc(&counts, kResultBytes));
  CUDA_CHECK(cudaMemcpy(bytes, host_bytes.data(), kCount, cudaMemcpyHostToDevice));

  bench::Problem problem;
  problem.name = name;
  problem.description = "The histogram of 2^30 bytes, " + data;
  problem.work = kCount;
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] { CUDA_CHECK(cudaMemset(counts, 0x55, kResultBytes)); };
  problem.fault = [&] {
    std::vector<unsigned> actual(kBins);
    CUDA_CHECK(cudaMemcpy(actual.data(), counts, kResultBytes, cudaMemcpyDeviceToHost));
    return actual == expected ? "" : "the counts differ from the CPU's";
  };

  void* scratch = nullptr;
  size_t scratch_bytes = 0;
  const auto with_cub = [&] {
    // 256 bins have 257 edges, from 0 to 256.
    BENCH_LIBRARY(CUDA_CHECK(cub::DeviceHistogram::HistogramEven(
        scratch, scratch_bytes, bytes, counts, kBins + 1, 0, kBins, kCount)));
  };
  with_cub();  // With no scratch, it only says how much it needs.
  CUDA_CHECK(cudaMalloc(&scratch, scratch_bytes));

  const auto with_kernel = [&](void (*kernel)(const unsigned char*, int, unsigned*)) {
    return [=] {
      CUDA_CHECK(cudaMemset(counts, 0, kResultBytes));
      kernel<<<kBlocks, kBins>>>(bytes, kCount, counts);
    };
  };
  bench::measure(problem, {"cub::DeviceHistogram", with_cub},
                 {{"global atomics", with_kernel(global_atomics)},
                  {"a copy for each block", with_kernel(copy_for_each_block)},
                  {"and 16 bytes to a load", with_kernel(with_vector_loads)},
                  {"histogram: a copy for each lane", [&] { histogram(bytes, kCount, counts); }}});
  CUDA_CHECK(cudaFree(scratch));
  CUDA_CHECK(cudaFree(counts));
  CUDA_CHECK(cudaFree(bytes));
}

void histograms() {
  measure_histogram("histogram", "all values equally likely", 0);
  measure_histogram("histogram_skewed", "nine in ten of them 0", 9);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(histograms);

}  // namespace
