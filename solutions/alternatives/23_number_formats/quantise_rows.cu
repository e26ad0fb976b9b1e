// One launch finds the peaks, with a warp for each row. Another has a thread for each value.
#include "quantise_rows.hpp"

#include <course/check.hpp>

__global__ void find_peaks(const float* in, float* peaks, float* scales, int columns) {
  const float* row = in + static_cast<size_t>(blockIdx.x) * columns;
  float peak = 0;
  for (int c = threadIdx.x; c < columns; c += 32) peak = fmaxf(peak, fabsf(row[c]));
  for (int d = 16; d > 0; d /= 2) peak = fmaxf(peak, __shfl_down_sync(0xffffffff, peak, d));
  if (threadIdx.x != 0) return;
  peaks[blockIdx.x] = peak;
  scales[blockIdx.x] = peak / 127.0f;
}

__global__ void encode(const float* in, const float* peaks, signed char* codes, int columns) {
  const int c = blockIdx.y * blockDim.x + threadIdx.x;
  if (c >= columns) return;
  const size_t i = static_cast<size_t>(blockIdx.x) * columns + c;
  const float peak = peaks[blockIdx.x];
  codes[i] = static_cast<signed char>(peak == 0 ? 0.0f : rintf(in[i] * (127.0f / peak)));
}

void quantise_rows(const float* in, signed char* codes, float* scales, int rows, int columns) {
  float* peaks = nullptr;
  CUDA_CHECK(cudaMalloc(&peaks, rows * sizeof(float)));
  find_peaks<<<rows, 32>>>(in, peaks, scales, columns);
  encode<<<dim3(rows, (columns + 127) / 128), 128>>>(in, peaks, codes, columns);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(peaks));
}
