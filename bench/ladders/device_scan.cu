// Chapter 12: the inclusive scan. The work is one read and one write of each element, however many
// passes a contender makes.
#include "device_scan.hpp"

#include <course/check.hpp>
#ifndef BENCH_ESTIMATES
#include <cub/device/device_scan.cuh>
#endif
#include <random>

#include "../harness.hpp"
#include "single_pass_scan.hpp"

namespace {

constexpr int kCount = 1 << 28;
constexpr size_t kBytes = kCount * sizeof(float);

std::string fault_of(const std::vector<float>& in, const float* device_out) {
  std::vector<float> out(kCount);
  CUDA_CHECK(cudaMemcpy(out.data(), device_out, kBytes, cudaMemcpyDeviceToHost));
  float total = 0;
  for (int i = 0; i < kCount; ++i) {
    total += in[i];
    if (out[i] != total) return "element " + std::to_string(i) + " differs from the CPU's";
  }
  return "";
}

void scans() {
  // Sums of these stay far below 2^24, so they are exact in any order.
  std::mt19937 engine(bench::seed());
  std::vector<float> host_in(kCount);
  for (float& value : host_in) value = static_cast<float>(engine() % 9) - 4;
  float* in = nullptr;
  float* out = nullptr;
  float* totals = nullptr;
  Note* notes = nullptr;
  CUDA_CHECK(cudaMalloc(&notes, notes_needed(kCount) * sizeof(Note)));
  CUDA_CHECK(cudaMalloc(&in, kBytes));
  CUDA_CHECK(cudaMalloc(&out, kBytes));
  CUDA_CHECK(cudaMalloc(&totals, scan_scratch_size(kCount) * sizeof(float)));
  CUDA_CHECK(cudaMemcpy(in, host_in.data(), kBytes, cudaMemcpyHostToDevice));

  bench::Problem problem;
  problem.name = "device_scan";
  problem.description = "The running totals of 2^28 floats";
  problem.work = 2.0 * kBytes;
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] { CUDA_CHECK(cudaMemset(out, 0xff, kBytes)); };
  problem.fault = [&] { return fault_of(host_in, out); };

#ifdef BENCH_ESTIMATES
  void* scratch = nullptr;
  const auto scan_with_cub = [] {};
#else
  // [cub]
  // Given no scratch memory, the call only says how much it needs.
  void* scratch = nullptr;
  size_t scratch_bytes = 0;
  CUDA_CHECK(cub::DeviceScan::InclusiveSum(scratch, scratch_bytes, in, out, kCount));
  CUDA_CHECK(cudaMalloc(&scratch, scratch_bytes));

  const auto scan_with_cub = [&] {
    CUDA_CHECK(cub::DeviceScan::InclusiveSum(scratch, scratch_bytes, in, out, kCount));
  };
  // [cub]
#endif

  bench::measure(problem, {"cub::DeviceScan", scan_with_cub},
                 {{"device_scan", [&] { device_scan(in, out, kCount, totals); }},
                  {"single_pass_scan", [&] { single_pass_scan(in, out, kCount, notes); }}});
  CUDA_CHECK(cudaFree(notes));
  CUDA_CHECK(cudaFree(scratch));
  CUDA_CHECK(cudaFree(totals));
  CUDA_CHECK(cudaFree(out));
  CUDA_CHECK(cudaFree(in));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(scans);

}  // namespace
