// Three ways to halve 2^20 floats. Run it with ./course run --estimate.
#include <course/check.hpp>

constexpr int kSide = 1024;
constexpr int kCount = kSide * kSide;

// [kernels]
__global__ void by_rows(const float* in, float* out) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < kCount; i += gridDim.x * blockDim.x) {
    out[i] = 0.5f * in[i];
  }
}

__global__ void by_columns(const float* in, float* out) {
  const int i = threadIdx.x * kSide + blockIdx.x;
  out[i] = 0.5f * in[i];
}
// [kernels]

int main() {
  float* in = nullptr;
  float* out = nullptr;
  CUDA_CHECK(cudaMalloc(&in, kCount * sizeof(float)));
  CUDA_CHECK(cudaMalloc(&out, kCount * sizeof(float)));
  CUDA_CHECK(cudaMemset(in, 0, kCount * sizeof(float)));
  by_rows<<<1, 32>>>(in, out);
  by_columns<<<kSide, kSide>>>(in, out);
  by_rows<<<kSide, kSide>>>(in, out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(in));
  CUDA_CHECK(cudaFree(out));
}
