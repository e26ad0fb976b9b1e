// Chapter 23: floats to bytes, with a scale for each row. The peer takes a launch for each pass.
#include "quantise_rows.hpp"

#include "on_device.cuh"

namespace {

constexpr int kRows = 65536;
constexpr int kColumns = 4096;
constexpr int kCount = kRows * kColumns;

__global__ void find_peaks(const float* in, float* peaks, float* scales) {
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  float peak = 0;
  for (int c = threadIdx.x; c < kColumns; c += 32)
    peak = fmaxf(peak, fabsf(in[row * kColumns + c]));
  for (int bit = 16; bit > 0; bit /= 2) peak = fmaxf(peak, __shfl_xor_sync(0xffffffff, peak, bit));
  if (threadIdx.x != 0) return;
  peaks[row] = peak;
  scales[row] = peak / 127;
}

__global__ void encode(const float4* in, const float* peaks, char4* codes) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float factor = 127 / peaks[i / (kColumns / 4)];
  const float4 v = in[i];
  codes[i] = make_char4(__float2int_rn(v.x * factor), __float2int_rn(v.y * factor),
                        __float2int_rn(v.z * factor), __float2int_rn(v.w * factor));
}

struct Result {
  bench::CheckedArray<signed char> codes{kCount};
  bench::CheckedArray<float> scales{kRows};
};

void quantise() {
  const bench::CheckedArray<float> in(kCount);
  const bench::CheckedArray<float> peaks(kRows);
  bench::scramble_on_device(in, -99999, 99999, 1);
  const auto in_two_launches = [&](const Result& to) {
    find_peaks<<<kRows / 8, dim3(32, 8)>>>(in.data(), peaks.data(), to.scales.data());
    encode<<<kCount / 1024, 256>>>(reinterpret_cast<const float4*>(in.data()), peaks.data(),
                                   reinterpret_cast<char4*>(to.codes.data()));
  };
  const Result expected;
  const Result result;
  in_two_launches(expected);

  bench::Problem problem;
  problem.name = "quantise_rows";
  problem.description = "Quantising 65536 rows of 4096 floats, each counted as read once";
  problem.work = 5.0 * kCount;
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] {
    result.codes.poison();
    result.scales.poison();
  };
  problem.fault = [&] {
    return bench::fault_on_device(result.codes.data(), expected.codes.data(), kCount) +
           bench::fault_on_device(result.scales.data(), expected.scales.data(), kRows);
  };
  const auto answer = [&] {
    quantise_rows(in.data(), result.codes.data(), result.scales.data(), kRows, kColumns);
  };
  bench::measure(problem, {"a launch for each pass", [&] { in_two_launches(result); }},
                 {{"quantise_rows", answer}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(quantise);

}  // namespace
