// show: profile
// The distances between 64 pairs of readings, singly and two at a time.
#include <cuda_fp16.h>

#include <course/check.hpp>

// [kernels]
__global__ void singly(const half* a, const half* b, half* gap) {
  const int i = threadIdx.x;
  gap[i] = __habs(a[i] - b[i]);
}

__global__ void in_pairs(const half2* a, const half2* b, half2* gap) {
  const int i = threadIdx.x;
  const half2 mine = a[i];
  const half2 theirs = b[i];
  gap[i] = __habs2(mine - theirs);
}
// [kernels]

int main() {
  half* arrays = nullptr;
  CUDA_CHECK(cudaMalloc(&arrays, 3 * 64 * sizeof(half)));
  CUDA_CHECK(cudaMemset(arrays, 0, 3 * 64 * sizeof(half)));
  singly<<<1, 64>>>(arrays, arrays + 64, arrays + 128);
  half2* const pairs = reinterpret_cast<half2*>(arrays);
  in_pairs<<<1, 32>>>(pairs, pairs + 32, pairs + 64);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(arrays));
}
