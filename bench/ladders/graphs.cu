// Chapter 22: many short kernels, from graphs of several sizes. The peer launches each by itself.
#include <algorithm>
#include <utility>

#include "capture_a_graph.hpp"
#include "checked_array.cuh"

namespace {

constexpr int kCells = 4096;
constexpr int kSteps = 2000;

__global__ void spread(const float* from, float* to) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = (from[max(i - 1, 0)] + 2 * from[i] + from[min(i + 1, kCells - 1)]) / 4;
}

__global__ void note(const float* cells, Rod rod) { rod.readings[(*rod.counter)++] = cells[0]; }

void launch_each(Rod rod, int steps, cudaStream_t stream) {
  for (int step = 0; step < steps; ++step) {
    spread<<<kCells / 256, 256, 0, stream>>>(rod.even, rod.odd);
    note<<<1, 1, 0, stream>>>(rod.odd, rod);
    std::swap(rod.even, rod.odd);
  }
}

void replay(Rod rod, int steps_per_graph, cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t runnable = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  launch_each(rod, steps_per_graph, stream);
  CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
  CUDA_CHECK(cudaGraphInstantiate(&runnable, graph));
  for (int i = 0; i < kSteps / steps_per_graph; ++i) CUDA_CHECK(cudaGraphLaunch(runnable, stream));
  CUDA_CHECK(cudaGraphExecDestroy(runnable));
  CUDA_CHECK(cudaGraphDestroy(graph));
}

void graphs() {
  const std::vector<float> start = bench::scrambled<float>(kCells, 100, 1);
  std::vector<double> cells(start.begin(), start.end());
  std::vector<float> expected(kSteps);
  for (float& reading : expected) {
    const std::vector<double> old = cells;
    for (int i = 0; bench::kChecksResults && i < kCells; ++i) {
      cells[i] = (old[std::max(i - 1, 0)] + 2 * old[i] + old[std::min(i + 1, kCells - 1)]) / 4;
    }
    reading = static_cast<float>(cells[0]);
  }
  const bench::CheckedArray<float> even(kCells);
  const bench::CheckedArray<float> odd(kCells);
  const bench::CheckedArray<float> readings(kSteps);
  const bench::CheckedArray<int> counter(1);
  const Rod rod{even.data(), odd.data(), kCells, readings.data(), counter.data()};
  // The harness's events are in the default stream, which waits for this one.
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));

  bench::Problem problem;
  problem.name = "graphs";
  problem.description = "4000 launches on a rod of 4096 cells, with any capture and instantiation";
  problem.work = 1.0 * kCells * kSteps;
  problem.is_about_calls = true;
  problem.unit = "Gcell/s";
  readings.judge(problem, expected, kSteps * 100 * 0x1p-23);
  problem.poison = [&] {
    readings.poison();
    CUDA_CHECK(cudaMemcpy(even.data(), start.data(), even.bytes(), cudaMemcpyHostToDevice));
  };
  const auto in_graphs_of = [&](int steps) {
    return [&, steps] {
      CUDA_CHECK(cudaMemsetAsync(rod.counter, 0, sizeof(int), stream));
      steps == 0 ? launch_each(rod, kSteps, stream) : replay(rod, steps, stream);
    };
  };
  bench::measure(problem, {"launch by launch", in_graphs_of(0)},
                 {{"a graph of 4 launches", in_graphs_of(2)},
                  {"capture_a_graph: of 32", [&] { queue_steps(rod, kSteps, stream); }},
                  {"a graph of all 4000", in_graphs_of(kSteps)}});
  CUDA_CHECK(cudaStreamDestroy(stream));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(graphs);

}  // namespace
