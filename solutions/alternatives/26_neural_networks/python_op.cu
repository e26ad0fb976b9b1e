// Two-dimensional blocks, with the rows along the grid's long side, and a loop along each row.
#include "python_op.hpp"

__global__ void gated(View gate, View up, float* out, int width, int height) {
  const long long y = blockIdx.x * 8LL + threadIdx.y;
  if (y >= height) return;
  const float* gates = gate.data + y * gate.row_stride;
  const float* ups = up.data + y * up.row_stride;
  for (int x = threadIdx.x; x < width; x += 32) {
    const float g = gates[x * gate.column_stride];
    out[y * width + x] = g * ups[x * up.column_stride] / (1 + __expf(-g));
  }
}

extern "C" cudaError_t python_op(View gate, View up, float* out, int width, int height,
                                 cudaStream_t stream) {
  gated<<<height / 8 + 1, dim3(32, 8), 0, stream>>>(gate, up, out, width, height);
  return cudaGetLastError();
}
