// expect: invalid-capture
#include <course/check.hpp>

__global__ void open_account(int* balance) { *balance = 100; }

int main() {
  int* balance = nullptr;
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaMalloc(&balance, sizeof(int)));
  CUDA_CHECK(cudaStreamCreate(&stream));
  // [capture]
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  open_account<<<1, 1, 0, stream>>>(balance);
  int copy = 0;
  cudaMemcpy(&copy, balance, sizeof(int), cudaMemcpyDeviceToHost);  // Wrong: nothing has run.
  cudaGraph_t graph = nullptr;
  const cudaError_t result = cudaStreamEndCapture(stream, &graph);
  // [capture]
  CUDA_CHECK(cudaFree(balance));
  CUDA_CHECK(result);
}
