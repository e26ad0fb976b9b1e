#include "python_op.hpp"

constexpr int kThreads = 256;

// Signed and 64 bits wide, since a stride may be negative and a tensor may be huge.
__device__ float element(View view, long long x, long long y) {
  return view.data[y * view.row_stride + x * view.column_stride];
}

__global__ void swiglu(View gate, View up, float* out, int width, long long count) {
  const long long i = static_cast<long long>(blockIdx.x) * kThreads + threadIdx.x;
  if (i >= count) return;
  // Neighbouring threads go along a row, which suits `out` and most inputs.
  const long long x = i % width;
  const long long y = i / width;
  const float g = element(gate, x, y);
  out[i] = g / (1 + expf(-g)) * element(up, x, y);
}

extern "C" cudaError_t python_op(View gate, View up, float* out, int width, int height,
                                 cudaStream_t stream) {
  const long long count = static_cast<long long>(width) * height;
  if (count == 0) return cudaSuccess;
  const unsigned blocks = (count + kThreads - 1) / kThreads;
  swiglu<<<blocks, kThreads, 0, stream>>>(gate, up, out, width, count);
  return cudaGetLastError();
}
