// show: profile
// The wind's speed from its two components: in two launches, and then in one.
#include <course/check.hpp>
#include <cstdio>
#include <vector>

// [apart]
__global__ void add_squares(const float* east, const float* north, float* squares) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float u = east[i], v = north[i];
  squares[i] = u * u + v * v;
}

__global__ void take_roots(const float* squares, float* speeds) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  speeds[i] = sqrtf(squares[i]);
}
// [apart]

// [fused]
__global__ void find_speeds(const float* east, const float* north, float* speeds) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float u = east[i], v = north[i];
  speeds[i] = sqrtf(u * u + v * v);
}
// [fused]

int main() {
  constexpr int kPlaces = 1024;
  std::vector<float> components(kPlaces, 3);
  components.resize(2 * kPlaces, 4);
  float* east = nullptr;
  CUDA_CHECK(cudaMalloc(&east, 5 * kPlaces * sizeof(float)));
  CUDA_CHECK(
      cudaMemcpy(east, components.data(), 2 * kPlaces * sizeof(float), cudaMemcpyHostToDevice));
  float* north = east + kPlaces;
  float* squares = north + kPlaces;
  float* speeds = squares + kPlaces;

  add_squares<<<kPlaces / 256, 256>>>(east, north, squares);
  take_roots<<<kPlaces / 256, 256>>>(squares, speeds);
  find_speeds<<<kPlaces / 256, 256>>>(east, north, speeds + kPlaces);
  CUDA_CHECK(cudaGetLastError());

  float both[2] = {};
  CUDA_CHECK(cudaMemcpy(both, speeds + kPlaces - 1, sizeof(both), cudaMemcpyDeviceToHost));
  std::printf("%g m/s in two launches, and %g m/s in one\n", both[0], both[1]);
  CUDA_CHECK(cudaFree(east));
}
