// expect: race
// Two reductions in a row use the same shared array.
#include <course/check.hpp>

__device__ int block_sum(int value) {
  __shared__ int of_warp[2];
  for (int d = 16; d > 0; d /= 2) value += __shfl_xor_sync(0xffffffff, value, d);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  return of_warp[0] + of_warp[1];
}

__global__ void above_average(int* count) {
  const int mine = threadIdx.x * threadIdx.x;
  const int mean = block_sum(mine) / 64;
  const int above = block_sum(mine > mean);
  if (threadIdx.x == 0) *count = above;
}

int main() {
  int* count = nullptr;
  CUDA_CHECK(cudaMalloc(&count, sizeof(int)));
  above_average<<<1, 64>>>(count);
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(count));
}
