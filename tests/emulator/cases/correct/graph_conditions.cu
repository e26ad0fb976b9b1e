// A loop and a switch inside a graph: the steps of the 3n + 1 sequence.
#include <cstdio>

__device__ int value, steps;

__global__ void choose(cudaGraphConditionalHandle parity) { cudaGraphSetConditional(parity, value % 2); }
__global__ void halve() { value /= 2; }
__global__ void triple() { value = 3 * value + 1; }
__global__ void count(cudaGraphConditionalHandle again) {
  ++steps;
  if (value == 1) cudaGraphSetConditional(again, 0);
}

int main() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaGraphConditionalHandle again, parity;
  cudaGraphConditionalHandleCreate(&again, graph, 1, cudaGraphCondAssignDefault);
  cudaGraphNodeParams loop = {cudaGraphNodeTypeConditional};
  loop.conditional.handle = again;
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 1;
  cudaGraphNode_t node;
  cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop);
  cudaGraph_t body = loop.conditional.phGraph_out[0];
  cudaGraphConditionalHandleCreate(&parity, body);

  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCaptureToGraph(stream, body, nullptr, nullptr, 0, cudaStreamCaptureModeGlobal);
  choose<<<1, 1, 0, stream>>>(parity);
  cudaStreamCaptureStatus status;
  const cudaGraphNode_t* needs;
  size_t need_count;
  cudaStreamGetCaptureInfo(stream, &status, nullptr, &body, &needs, nullptr, &need_count);
  cudaGraphNodeParams branch = {cudaGraphNodeTypeConditional};
  branch.conditional.handle = parity;
  branch.conditional.type = cudaGraphCondTypeSwitch;
  branch.conditional.size = 2;
  cudaGraphAddNode(&node, body, needs, nullptr, need_count, &branch);
  cudaStreamUpdateCaptureDependencies(stream, &node, nullptr, 1, cudaStreamSetCaptureDependencies);
  count<<<1, 1, 0, stream>>>(again);
  cudaStreamEndCapture(stream, nullptr);
  for (int i = 0; i < 2; ++i) {
    cudaGraphNodeParams kernel = {cudaGraphNodeTypeKernel};
    kernel.kernel.func = i == 0 ? (void*)halve : (void*)triple;
    kernel.kernel.gridDim = kernel.kernel.blockDim = dim3(1);
    cudaGraphAddNode(&node, branch.conditional.phGraph_out[i], nullptr, nullptr, 0, &kernel);
  }

  cudaGraphExec_t ready;
  cudaGraphInstantiate(&ready, graph, 0);
  for (int start : {6, 27}) {
    int taken = 0;
    cudaMemcpyToSymbol(value, &start, sizeof start);
    cudaMemcpyToSymbol(steps, &taken, sizeof taken);
    cudaGraphLaunch(ready, stream);
    cudaMemcpyFromSymbol(&taken, steps, sizeof taken);
    printf("%d takes %d steps: %s\n", start, taken, cudaGetErrorName(cudaGetLastError()));
  }
  cudaGraphExecDestroy(ready);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}
