// Chapter 25: the transpose, by threads and by the copy engine.
#include "bank_conflicts.hpp"
#include "bulk_tensor_copy.hpp"
#include "checked_array.cuh"

namespace {

constexpr int kSide = 8192;
constexpr size_t kCells = size_t{kSide} * kSide;

void transposes() {
  const std::vector<float> host_in = bench::scrambled<float>(kCells, 65536, 0);
  std::vector<float> expected(kCells);
  for (size_t i = 0; bench::kChecksResults && i < kCells; ++i)
    expected[i % kSide * kSide + i / kSide] = host_in[i];
  const bench::CheckedArray<float> in(host_in);
  const bench::CheckedArray<float> out(kCells);

  bench::Problem problem;
  problem.name = "bulk_transpose";
  problem.description = "The transpose of 8192 x 8192 floats";
  problem.work = 2.0 * static_cast<double>(in.bytes());
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  out.judge(problem, expected);
  bench::measure(
      problem, {"bank_conflicts", [&] { transpose_padded(in.data(), out.data(), kSide, kSide); }},
      {{"bulk_tensor_copy", [&] { bulk_tensor_copy(in.data(), out.data(), kSide, kSide); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(transposes);

}  // namespace
