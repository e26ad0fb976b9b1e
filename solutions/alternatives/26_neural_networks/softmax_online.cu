// One element at a time, with a branch for a new maximum, and a tree in shared memory.
#include "softmax_online.hpp"

#include <cmath>
#include <course/check.hpp>

__device__ void take(float& top, float& total, float other_top, float other_total) {
  if (other_top > top) {
    total = total * expf(top - other_top) + other_total;
    top = other_top;
  } else if (other_top != -INFINITY) {
    total += other_total * expf(other_top - top);
  }
}

__global__ void softmax(const float* in, float* out, int width) {
  __shared__ float tops[128];
  __shared__ float totals[128];
  const size_t row = blockIdx.x * static_cast<size_t>(width);
  const int t = threadIdx.x;
  tops[t] = -INFINITY;
  totals[t] = 0;
  for (int x = t; x < width; x += 128) take(tops[t], totals[t], in[row + x], 1);
  __syncthreads();
  for (int half = 64; half > 0; half /= 2) {
    if (t < half) take(tops[t], totals[t], tops[t + half], totals[t + half]);
    __syncthreads();
  }
  const float log_sum = tops[0] + logf(totals[0]);
  for (int x = t; x < width; x += 128) out[row + x] = expf(in[row + x] - log_sum);
}

void softmax_online(const float* in, float* out, int width, int height) {
  softmax<<<height, 128>>>(in, out, width);
  CUDA_CHECK(cudaGetLastError());
}
