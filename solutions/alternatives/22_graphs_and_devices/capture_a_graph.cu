// A graph of one node, built by hand, whose arguments are changed before each replay.
#include "capture_a_graph.hpp"

#include <course/check.hpp>

__global__ void advance(Rod rod, int step) {
  const float* from = step % 2 == 0 ? rod.even : rod.odd;
  float* to = step % 2 == 0 ? rod.odd : rod.even;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rod.n) return;
  const float sides = from[i == 0 ? i : i - 1] + from[i + 1 == rod.n ? i : i + 1];
  const float warmth = 0.25f * sides + 0.5f * from[i];
  to[i] = warmth;
  if (i == 0) rod.readings[step] = warmth;
}

void queue_steps(Rod rod, int steps, cudaStream_t stream) {
  int step = 0;
  void* arguments[] = {&rod, &step};
  cudaKernelNodeParams launch{};
  launch.func = reinterpret_cast<void*>(advance);
  launch.gridDim = dim3((rod.n + 127) / 128);
  launch.blockDim = dim3(128);
  launch.kernelParams = arguments;

  cudaGraph_t graph = nullptr;
  cudaGraphNode_t node = nullptr;
  cudaGraphExec_t runnable = nullptr;
  CUDA_CHECK(cudaGraphCreate(&graph, 0));
  CUDA_CHECK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch));
  CUDA_CHECK(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
  for (; step < steps; ++step) {
    CUDA_CHECK(cudaGraphExecKernelNodeSetParams(runnable, node, &launch));
    CUDA_CHECK(cudaGraphLaunch(runnable, stream));
  }
  CUDA_CHECK(cudaGraphExecDestroy(runnable));
  CUDA_CHECK(cudaGraphDestroy(graph));
}
