// For each of `height` rows of `width` floats:
//
//   out[x] = exp(in[x]) / (the sum of exp over the row)
//
// The elements may be thousands above or below 0, and some may be -INFINITY. For full marks, global
// accesses are coalesced, so the threads of a warp or a block must share each row.
#include "softmax_stable.hpp"

#include <cmath>
#include <course/check.hpp>

constexpr int kThreads = 256;

// Gives every thread the sum of all the threads' values. A kernel may call it only once.
__device__ float block_sum(float value) {
  __shared__ float of_warp[kThreads / 32];
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(0xffffffff, value, distance);
  }
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  value = of_warp[0];
  for (int warp = 1; warp < kThreads / 32; ++warp) value += of_warp[warp];
  return value;
}

__global__ void softmax_rows(const float* in, float* out, int width) {
  // TODO: Find the maximum of this block's row.
  // TODO: Find the row's sum of exponentials, in a way that cannot overflow.
  // TODO: Store each element's share.
}

void softmax_stable(const float* in, float* out, int width, int height) {
  // TODO: Launch `softmax_rows` with a block for each row.
  CUDA_CHECK(cudaGetLastError());
}
