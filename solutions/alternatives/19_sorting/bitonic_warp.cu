// The network's other form: no mirror images, but every second run is sorted downwards.
#include "bitonic_warp.hpp"

#include <climits>
#include <course/check.hpp>

__global__ void up_and_down(const int* in, int* out, int rows, int length) {
  const int lane = threadIdx.x;
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row >= rows) return;
  int key = INT_MAX;
  if (lane < length) key = in[row * length + lane];
  for (int size = 2; size <= 32; size <<= 1) {
    const bool is_upwards = (lane & size) == 0;
    for (int bit = size >> 1; bit > 0; bit >>= 1) {
      const int other = __shfl_sync(0xffffffff, key, lane ^ bit);
      const bool wants_smaller = ((lane & bit) == 0) == is_upwards;
      if (wants_smaller == (other < key)) key = other;
    }
  }
  if (lane < length) out[row * length + lane] = key;
}

void bitonic_warp(const int* in, int* out, int rows, int length) {
  up_and_down<<<(rows + 3) / 4, dim3(32, 4)>>>(in, out, rows, length);
  CUDA_CHECK(cudaGetLastError());
}
