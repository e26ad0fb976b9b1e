// expect: race
// A pipeline that commits a group only when it has something to copy.
#include <cuda_pipeline.h>

#include <course/check.hpp>

// [kernel]
__global__ void add_up(const float* values, int rounds, float* sums) {
  __shared__ float stages[2][32];
  const int t = threadIdx.x;
  const auto fetch = [&](int round) {
    if (round == rounds) return;  // Wrong: the last wait now lets the last real group pass.
    __pipeline_memcpy_async(&stages[round % 2][t], &values[32 * round + t], sizeof(float));
    __pipeline_commit();
  };
  fetch(0);
  for (int round = 0; round < rounds; ++round) {
    fetch(round + 1);
    __pipeline_wait_prior(1);
    sums[t] += stages[round % 2][t];
  }
}
// [kernel]

int main() {
  constexpr int kRounds = 3;
  constexpr int kBytes = (kRounds + 1) * 32 * sizeof(float);
  float* floats = nullptr;
  CUDA_CHECK(cudaMalloc(&floats, kBytes));
  CUDA_CHECK(cudaMemset(floats, 0, kBytes));
  add_up<<<1, 32>>>(floats + 32, kRounds, floats);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(floats));
}
