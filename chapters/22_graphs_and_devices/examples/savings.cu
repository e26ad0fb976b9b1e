// Records a year of three savings accounts as a graph, and replays it.
#include <course/check.hpp>
#include <cstdio>

constexpr int kAccounts = 3;

// [year]
__global__ void add_interest(int* balances) { balances[threadIdx.x] += balances[threadIdx.x] / 10; }
__global__ void pay_in(int* balances, int amount) { balances[threadIdx.x] += amount; }

cudaGraph_t record_year(int* balances, int amount, cudaStream_t stream) {
  CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add_interest<<<1, kAccounts, 0, stream>>>(balances);
  pay_in<<<1, kAccounts, 0, stream>>>(balances, amount);
  cudaGraph_t graph = nullptr;
  CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
  return graph;
}
// [year]

void show(const char* when, const int* balances) {
  int copy[kAccounts];
  CUDA_CHECK(cudaMemcpy(copy, balances, sizeof(copy), cudaMemcpyDeviceToHost));
  std::printf("%-10s %5d %5d %5d\n", when, copy[0], copy[1], copy[2]);
}

int main() {
  const int opening[kAccounts] = {0, 1000, 2000};
  int* balances = nullptr;
  CUDA_CHECK(cudaMalloc(&balances, sizeof(opening)));
  CUDA_CHECK(cudaMemcpy(balances, opening, sizeof(opening), cudaMemcpyHostToDevice));
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));

  std::puts("[1]");
  // [replay]
  int amount = 100;
  cudaGraph_t graph = record_year(balances, amount, stream);
  cudaGraphExec_t year = nullptr;
  CUDA_CHECK(cudaGraphInstantiate(&year, graph));
  show("recorded", balances);

  for (int i = 0; i < 2; ++i) {
    CUDA_CHECK(cudaGraphLaunch(year, stream));
    show("replayed", balances);
  }
  // [replay]

  std::puts("[2]");
  // [frozen]
  amount = 5000;
  CUDA_CHECK(cudaGraphLaunch(year, stream));
  show("replayed", balances);

  cudaGraph_t newer = record_year(balances, amount, stream);
  cudaGraphExecUpdateResultInfo details;
  CUDA_CHECK(cudaGraphExecUpdate(year, newer, &details));
  CUDA_CHECK(cudaGraphLaunch(year, stream));
  show("updated", balances);
  // [frozen]

  CUDA_CHECK(cudaGraphExecDestroy(year));
  CUDA_CHECK(cudaGraphDestroy(newer));
  CUDA_CHECK(cudaGraphDestroy(graph));
  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFree(balances));
}
