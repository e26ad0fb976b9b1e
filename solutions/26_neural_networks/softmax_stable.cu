#include "softmax_stable.hpp"

#include <cmath>
#include <course/check.hpp>

constexpr int kThreads = 256;
constexpr int kWarps = kThreads / 32;

// Gives every thread the combination of all the threads' values.
template <typename Combine>
__device__ float across_block(float value, Combine combine) {
  // Each kind of `combine` gets an array of its own, so two calls cannot race.
  __shared__ float of_warp[kWarps];
  for (int distance = 16; distance > 0; distance /= 2) {
    value = combine(value, __shfl_xor_sync(0xffffffff, value, distance));
  }
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  value = of_warp[0];
  for (int warp = 1; warp < kWarps; ++warp) value = combine(value, of_warp[warp]);
  return value;
}

__global__ void softmax_rows(const float* in, float* out, int width) {
  in += static_cast<size_t>(blockIdx.x) * width;
  out += static_cast<size_t>(blockIdx.x) * width;

  float highest = -INFINITY;
  for (int x = threadIdx.x; x < width; x += kThreads) highest = fmaxf(highest, in[x]);
  highest = across_block(highest, [](float a, float b) { return fmaxf(a, b); });

  // No term is above 1, and one of them is 1, so the sum is neither infinite nor 0.
  float sum = 0;
  for (int x = threadIdx.x; x < width; x += kThreads) sum += expf(in[x] - highest);
  const float scale = 1 / across_block(sum, [](float a, float b) { return a + b; });

  for (int x = threadIdx.x; x < width; x += kThreads) out[x] = expf(in[x] - highest) * scale;
}

void softmax_stable(const float* in, float* out, int width, int height) {
  softmax_rows<<<height, kThreads>>>(in, out, width);
  CUDA_CHECK(cudaGetLastError());
}
