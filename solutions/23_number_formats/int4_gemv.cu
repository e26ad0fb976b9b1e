#include "int4_gemv.hpp"

#include <course/check.hpp>

constexpr int kRowsPerBlock = 4;

// Adds 16 times the eight products of a word. A code in the top of a byte has its sign bit where a
// signed byte has it, so no code needs extending.
__device__ int add_word(unsigned word, int x_low, int x_high, int sum) {
  const int low = (word << 4) & 0xf0f0f0f0;
  const int high = word & 0xf0f0f0f0;
  return __dp4a(low, x_low, __dp4a(high, x_high, sum));
}

// A warp takes a row, and a lane a group at a time: 16 bytes of codes, one scale, 32 bytes of x.
__global__ void gemv_kernel(PackedMatrix matrix, const int4* x, float x_scale, float* y) {
  const int row = blockIdx.x * kRowsPerBlock + threadIdx.y;
  if (row >= matrix.rows) return;  // Whole warps leave, so no shuffle lacks a lane.
  const int groups = matrix.columns / 32;
  const size_t start = static_cast<size_t>(row) * groups;

  float sum = 0;
#pragma unroll 4
  for (int g = threadIdx.x; g < groups; g += 32) {
    const uint4 words = reinterpret_cast<const uint4*>(matrix.words)[start + g];
    // Every row reads all of x, so it comes from the cache.
    const int4 front = x[2 * g];
    const int4 back = x[2 * g + 1];
    int exact = add_word(words.x, front.x, front.y, 0);
    exact = add_word(words.y, front.z, front.w, exact);
    exact = add_word(words.z, back.x, back.y, exact);
    exact = add_word(words.w, back.z, back.w, exact);
    sum += __half2float(matrix.scales[start + g]) * exact;
  }
  for (int stride = 16; stride > 0; stride /= 2) sum += __shfl_down_sync(0xffffffff, sum, stride);
  if (threadIdx.x == 0) y[row] = sum * x_scale / 16;
}

void int4_gemv(PackedMatrix matrix, const signed char* x, float x_scale, float* y) {
  const int blocks = (matrix.rows + kRowsPerBlock - 1) / kRowsPerBlock;
  gemv_kernel<<<blocks, dim3(32, kRowsPerBlock)>>>(matrix, reinterpret_cast<const int4*>(x),
                                                   x_scale, y);
  CUDA_CHECK(cudaGetLastError());
}
