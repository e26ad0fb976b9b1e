// The answers to the lesson's questions.
#include <course/check.hpp>
#include <cstdio>

__global__ void add(int* total, int amount) { *total += amount; }

int main() {
  int* total = nullptr;
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  CUDA_CHECK(cudaMalloc(&total, sizeof(int)));
  CUDA_CHECK(cudaMemset(total, 0, sizeof(int)));
  CUDA_CHECK(cudaStreamCreate(&stream));

  // [1]
  int day = 1;
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add<<<1, 1, 0, stream>>>(total, day++);
  add<<<1, 1, 0, stream>>>(total, day++);
  CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
  CUDA_CHECK(cudaGraphInstantiate(&replay, graph));
  for (int i = 0; i < 10; ++i) CUDA_CHECK(cudaGraphLaunch(replay, stream));
  // [1]
  int result = 0;
  CUDA_CHECK(cudaMemcpy(&result, total, sizeof(int), cudaMemcpyDeviceToHost));
  std::printf("[1]\ntotal = %d, day = %d\n", result, day);
  CUDA_CHECK(cudaGraphExecDestroy(replay));
  CUDA_CHECK(cudaGraphDestroy(graph));
  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFree(total));

  std::puts("[2]");
  for (const int cards : {4, 64}) {
    const double work = 800.0 / cards;
    const double copies = 20;
    std::printf("%2d cards: %4.1f times as fast without the overlap, %4.1f with it\n", cards,
                800 / (work + copies), 800 / (work > copies ? work : copies));
  }

  std::puts("[3]");
  for (const int cards : {2, 8, 64}) {
    std::printf("%2d cards: the hub sends %2d GB, and a member of the ring %.2f GB in %3d rounds\n",
                cards, cards - 1, 2.0 * (cards - 1) / cards, 2 * (cards - 1));
  }
}
