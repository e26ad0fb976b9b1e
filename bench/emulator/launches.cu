// 100,000 launches of one warp, or as many as the argument says.
#include <cstdlib>

#include "report.hpp"

__global__ void count(int* counts) { ++counts[threadIdx.x]; }

int main(int argc, char** argv) {
  const int launches = argc > 1 ? std::atoi(argv[1]) : 100000;
  int counts[32] = {};
  int* device_counts = nullptr;
  cudaMalloc(&device_counts, sizeof counts);
  cudaMemcpy(device_counts, counts, sizeof counts, cudaMemcpyHostToDevice);
  for (int i = 0; i < launches; ++i) count<<<1, 32>>>(device_counts);
  cudaMemcpy(counts, device_counts, sizeof counts, cudaMemcpyDeviceToHost);
  cudaFree(device_counts);
  return report(counts[0] == launches && counts[31] == launches, 2 * sizeof counts);
}
