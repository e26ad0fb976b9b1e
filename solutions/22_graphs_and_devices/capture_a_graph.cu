#include "capture_a_graph.hpp"

#include <course/check.hpp>
#include <utility>

// Even, so that a replay ends in the array in which the next begins. More than 2, because launching
// a graph has a cost too.
constexpr int kStepsPerGraph = 16;

__global__ void spread_kernel(const float* from, float* to, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = (from[max(i - 1, 0)] + 2 * from[i] + from[min(i + 1, n - 1)]) / 4;
}

// An argument would be frozen in the graph, so the step's number lives in device memory.
__global__ void note_kernel(const float* cells, float* readings, int* counter) {
  readings[(*counter)++] = cells[0];
}

// The same code serves for recording steps and for running them.
void launch_steps(Rod rod, int steps, cudaStream_t stream) {
  float* from = rod.even;
  float* to = rod.odd;
  for (int step = 0; step < steps; ++step) {
    spread_kernel<<<(rod.n + 255) / 256, 256, 0, stream>>>(from, to, rod.n);
    note_kernel<<<1, 1, 0, stream>>>(to, rod.readings, rod.counter);
    std::swap(from, to);
  }
  CUDA_CHECK(cudaGetLastError());
}

void queue_steps(Rod rod, int steps, cudaStream_t stream) {
  // Before the capture, or every replay would clear it again.
  CUDA_CHECK(cudaMemsetAsync(rod.counter, 0, sizeof(int), stream));

  cudaGraph_t graph = nullptr;
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  launch_steps(rod, kStepsPerGraph, stream);
  CUDA_CHECK(cudaStreamEndCapture(stream, &graph));

  cudaGraphExec_t replay = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&replay, graph));
  for (int i = 0; i < steps / kStepsPerGraph; ++i) CUDA_CHECK(cudaGraphLaunch(replay, stream));
  launch_steps(rod, steps % kStepsPerGraph, stream);

  // The replays that are queued will still run.
  CUDA_CHECK(cudaGraphExecDestroy(replay));
  CUDA_CHECK(cudaGraphDestroy(graph));
}
