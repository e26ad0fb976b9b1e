// A lane takes a word at a time, and unpacks it with shifts. The products are floats.
#include "int4_gemv.hpp"

#include <course/check.hpp>

__global__ void multiply(PackedMatrix m, const unsigned long long* x, float x_scale, float* y) {
  const int words = m.columns / 8;
  const size_t first = static_cast<size_t>(blockIdx.x) * words;
  float total = 0;
  for (int w = threadIdx.x; w < words; w += 32) {
    const unsigned word = m.words[first + w];
    const unsigned long long xs = x[w];
    const float scale = __half2float(m.scales[(first + w) / 4]) * x_scale;
    for (int c = 0; c < 8; ++c) {
      const int bits = word >> (c % 4 * 8 + c / 4 * 4) & 15;
      total += scale * (bits < 8 ? bits : bits - 16) * static_cast<signed char>(xs >> 8 * c);
    }
  }
  for (int bit = 1; bit < 32; bit *= 2) total += __shfl_xor_sync(0xffffffff, total, bit);
  if (threadIdx.x == 0) y[blockIdx.x] = total;
}

void int4_gemv(PackedMatrix matrix, const signed char* x, float x_scale, float* y) {
  multiply<<<matrix.rows, 32>>>(matrix, reinterpret_cast<const unsigned long long*>(x), x_scale, y);
  CUDA_CHECK(cudaGetLastError());
}
