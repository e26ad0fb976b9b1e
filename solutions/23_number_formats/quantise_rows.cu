#include "quantise_rows.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;

// The whole block must call this, once. Every thread gets the result.
__device__ float block_max(float mine) {
  __shared__ float warp_peaks[kThreads / 32];
  for (int bit = 16; bit > 0; bit /= 2) mine = fmaxf(mine, __shfl_xor_sync(0xffffffff, mine, bit));
  if (threadIdx.x % 32 == 0) warp_peaks[threadIdx.x / 32] = mine;
  __syncthreads();  // All are about to read what every warp has stored.
  for (const float peak : warp_peaks) mine = fmaxf(mine, peak);
  return mine;
}

// A block takes a row. So few rows are under way at once that the second pass finds its row in the
// cache.
__global__ void quantise_kernel(const float4* in, char4* codes, float* scales, int fours) {
  const size_t start = static_cast<size_t>(blockIdx.x) * fours;
  float peak = 0;
  for (int i = threadIdx.x; i < fours; i += kThreads) {
    const float4 v = in[start + i];
    peak = fmaxf(peak, fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fmaxf(fabsf(v.z), fabsf(v.w))));
  }
  peak = block_max(peak);
  if (threadIdx.x == 0) scales[blockIdx.x] = peak / 127;

  // No value exceeds the peak, so no code can pass 127, and none needs clamping.
  const float factor = peak > 0 ? 127 / peak : 0;
  const auto code_of = [factor](float value) { return __float2int_rn(value * factor); };
  for (int i = threadIdx.x; i < fours; i += kThreads) {
    const float4 v = in[start + i];
    codes[start + i] = make_char4(code_of(v.x), code_of(v.y), code_of(v.z), code_of(v.w));
  }
}

void quantise_rows(const float* in, signed char* codes, float* scales, int rows, int columns) {
  quantise_kernel<<<rows, kThreads>>>(reinterpret_cast<const float4*>(in),
                                      reinterpret_cast<char4*>(codes), scales, columns / 4);
  CUDA_CHECK(cudaGetLastError());
}
