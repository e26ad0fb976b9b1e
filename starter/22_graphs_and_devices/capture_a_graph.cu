// Heat spreads along a short rod, and after each step a thermometer is read. The results are right,
// but each kernel is over sooner than the host can launch the next.
// For full marks, a run of 200 steps or more replays a graph, which is instantiated once. However
// many steps there are, at most 100 launches are captured or made directly. Destroy your graphs,
// never make the host wait, and put nothing in the default stream.
// rod.counter points to one int in device memory, for your own use. It may hold anything at first.
#include "capture_a_graph.hpp"

#include <course/check.hpp>
#include <utility>

__global__ void spread_kernel(const float* from, float* to, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = (from[max(i - 1, 0)] + 2 * from[i] + from[min(i + 1, n - 1)]) / 4;
}

// TODO: See that this kernel still fills the right reading when it is replayed.
__global__ void note_kernel(const float* cells, float* readings, int step) {
  readings[step] = cells[0];
}

void queue_steps(Rod rod, int steps, cudaStream_t stream) {
  // TODO: Record a few steps once, and replay them. Any number of steps must work, even 0.
  float* from = rod.even;
  float* to = rod.odd;
  for (int step = 0; step < steps; ++step) {
    spread_kernel<<<(rod.n + 255) / 256, 256, 0, stream>>>(from, to, rod.n);
    note_kernel<<<1, 1, 0, stream>>>(to, rod.readings, step);
    std::swap(from, to);
  }
  CUDA_CHECK(cudaGetLastError());
}
