// Chapter 18: many steps of heat in a plate. The rate counts a read and a write of each cell in
// each step, however few a contender makes.
#include "temporal_blocking.hpp"

#include <cmath>

#include "on_device.cuh"

namespace {

constexpr int kSide = 8192;
constexpr int kCells = kSide * kSide;
constexpr int kSteps = 48;
constexpr float kRate = 0.2f;
constexpr int kRows = 8;

// Whole half-waves that end just outside the plate keep their shape, and fade by a known factor.
struct Wave {
  int half_waves;
  double height;
  __device__ double along(int x) const { return sinpi(half_waves * (x + 1.0) / (kSide + 1)); }
  __device__ float operator()(int i) const { return height * along(i % kSide) * along(i / kSide); }
};

struct IsWave {
  const float* out;
  Wave wave;
  // A step rounds at most 8 times, each by 2^-24 of a temperature below 1.
  __device__ bool operator()(int i) const { return fabsf(out[i] - wave(i)) <= kSteps * 0x1p-21f; }
};

__device__ float at(const float* plate, int x, int y) {
  return x >= 0 && x < kSide && y >= 0 && y < kSide ? plate[y * kSide + x] : 0;
}

// A column for each thread, so that the peer is near the most that one step in a launch can do.
__global__ void step_kernel(const float* __restrict__ before, float* __restrict__ after) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int top = blockIdx.y * kRows;
  float column[kRows + 2];
#pragma unroll
  for (int r = 0; r < kRows + 2; ++r) column[r] = at(before, x, top - 1 + r);
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    const int y = top + r;
    const float around = at(before, x - 1, y) + at(before, x + 1, y) + column[r] + column[r + 2];
    after[y * kSide + x] = (1 - 4 * kRate) * column[r + 1] + kRate * around;
  }
}

void plate() {
  const bench::CheckedArray<float> in(kCells);
  const bench::CheckedArray<float> out(kCells);
  const bench::CheckedArray<float> spare(kCells);
  const int half_waves = 400 + static_cast<int>(bench::seed() % 200);
  bench::fill(in.data(), kCells, Wave{half_waves, 1});
  const double fading = 1 - 4.0 * kRate * (1 - std::cos(M_PI * half_waves / (kSide + 1)));
  const Wave faded{half_waves, std::pow(fading, kSteps)};

  const auto step_by_step = [&] {
    const float* before = in.data();
    for (int to_go = kSteps; to_go > 0; --to_go) {
      float* after = to_go % 2 == 1 ? out.data() : spare.data();
      step_kernel<<<dim3(kSide / 256, kSide / kRows), 256>>>(before, after);
      before = after;
    }
  };
  const auto blocked = [&] {
    temporal_blocking(in.data(), out.data(), spare.data(), kSide, kSide, kSteps, kRate);
  };

  bench::Problem problem;
  problem.name = "temporal_blocking";
  problem.description = "48 steps of heat in a plate of 8192 x 8192 floats";
  problem.work = 2.0 * in.bytes() * kSteps;
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] { out.poison(); };
  problem.fault = [&] { return bench::first_fault(kCells, IsWave{out.data(), faded}); };
  bench::measure(problem, {"a launch for each step", step_by_step},
                 {{"temporal_blocking", blocked}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(plate);

}  // namespace
