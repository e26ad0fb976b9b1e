// Chapter 13: many steps of a simulation, from host memory to host memory, with allocation and
// copies timed. The peer makes a round trip in every step.
#include <cmath>
#include <course/check.hpp>

#include "../harness.hpp"
#include "keep_data_on_device.hpp"

namespace {

constexpr int kCells = 1 << 22;
constexpr int kSteps = 50;
constexpr size_t kBytes = kCells * sizeof(float);

__host__ __device__ float next_temperature(const float* rod, int i) {
  return i == 0 || i == kCells - 1 ? rod[i] : (rod[i - 1] + 2 * rod[i] + rod[i + 1]) / 4;
}

__global__ void step_kernel(const float* before, float* after) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  after[i] = next_temperature(before, i);
}

void round_trip_in_every_step(float* rod) {
  float* before = nullptr;
  float* after = nullptr;
  CUDA_CHECK(cudaMalloc(&before, kBytes));
  CUDA_CHECK(cudaMalloc(&after, kBytes));
  for (int step = 0; step < kSteps; ++step) {
    CUDA_CHECK(cudaMemcpy(before, rod, kBytes, cudaMemcpyHostToDevice));
    step_kernel<<<kCells / 256, 256>>>(before, after);
    CUDA_CHECK(cudaMemcpy(rod, after, kBytes, cudaMemcpyDeviceToHost));
  }
  CUDA_CHECK(cudaFree(before));
  CUDA_CHECK(cudaFree(after));
}

void heat() {
  std::vector<float> start(kCells);
  for (int i = 0; i < kCells; ++i) start[i] = static_cast<float>((i * 37U + bench::seed()) % 101);
  std::vector<float> expected = start;
  for (int step = 0; bench::kChecksResults && step < kSteps; ++step) {
    const std::vector<float> before = expected;
    for (int i = 0; i < kCells; ++i) expected[i] = next_temperature(before.data(), i);
  }
  std::vector<float> rod = start;

  bench::Problem problem;
  problem.name = "heat";
  problem.description = "50 steps on a rod of 2^22 cells, with allocation and copies";
  problem.work = 1.0 * kCells * kSteps;
  problem.unit = "Gcell/s";
  // The work is done in place. The timed runs go on from the checked one, at the same cost.
  problem.poison = [&] { rod = start; };
  problem.fault = [&]() -> std::string {
    for (int i = 0; i < kCells; ++i) {
      const bool is_near = std::abs(rod[i] - expected[i]) <= 1e-3f;
      if (!is_near) return "cell " + std::to_string(i) + " is wrong";
    }
    return "";
  };
  bench::measure(problem,
                 {"round trip in every step", [&] { round_trip_in_every_step(rod.data()); }},
                 {{"keep_data_on_device", [&] { spread_heat(rod.data(), kCells, kSteps); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(heat);

}  // namespace
