// Estimates the temperature along a road from a few weather stations. Near ones count for more.
#include <cmath>
#include <course/check.hpp>
#include <cstdio>

constexpr int kStations = 5;
__constant__ float places[kStations] = {0, 10, 20, 30, 40};
__constant__ float degrees[kStations] = {12, 14, 9, 4, 7};

// [kernel]
__global__ void estimate(float* results) {
  const float here = 7 * threadIdx.x;
  float highest = -INFINITY;
  float sum = 0;
  float weighted = 0;
  for (int j = 0; j < kStations; ++j) {
    const float score = -(here - places[j]) * (here - places[j]) / 40;
    const float new_highest = fmaxf(highest, score);
    const float shrink = expf(highest - new_highest);
    const float weight = expf(score - new_highest);
    highest = new_highest;
    sum = sum * shrink + weight;
    weighted = weighted * shrink + weight * degrees[j];
  }
  results[threadIdx.x] = weighted / sum;
}
// [kernel]

int main() {
  constexpr int kPoints = 6;
  float* results = nullptr;
  CUDA_CHECK(cudaMallocManaged(&results, kPoints * sizeof(float)));
  estimate<<<1, kPoints>>>(results);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("km     ");
  for (int i = 0; i < kPoints; ++i) std::printf("%6d", 7 * i);
  std::printf("\ndegrees");
  for (int i = 0; i < kPoints; ++i) std::printf("%6.1f", results[i]);
  std::printf("\n");
  CUDA_CHECK(cudaFree(results));
}
