// A block keeps its 64 scores in shared memory, and leaves a finished average and its logarithmic
// weight. Then a thread for each column averages the averages.
#include "decode_with_cache.hpp"

#include <course/check.hpp>

__global__ void partial(const float* query, const float* keys, const float* values, float* scratch,
                        int length, int capacity) {
  __shared__ float scores[64];
  const int lane = threadIdx.x % 32;
  const int count = min(64, length - 64 * static_cast<int>(blockIdx.x));
  const size_t first = (blockIdx.y * static_cast<size_t>(capacity) + 64 * blockIdx.x) * 128;
  for (int j = threadIdx.x / 32; j < count; j += 4) {
    float dot = 0;
    for (int d = lane; d < 128; d += 32)
      dot += query[blockIdx.y * 128 + d] * keys[first + j * 128 + d];
    for (int d = 16; d > 0; d /= 2) dot += __shfl_down_sync(~0U, dot, d);
    if (lane == 0) scores[j] = dot / sqrtf(128);
  }
  __syncthreads();
  float top = scores[0];
  for (int j = 1; j < count; ++j) top = fmaxf(top, scores[j]);
  float sum = 0;
  float total = 0;
  for (int j = 0; j < count; ++j) {
    const float weight = expf(scores[j] - top);
    sum += weight;
    total += weight * values[first + j * 128 + threadIdx.x];
  }
  float* part = scratch + (blockIdx.y * static_cast<size_t>(gridDim.x) + blockIdx.x) * 129;
  part[threadIdx.x] = total / sum;
  if (threadIdx.x == 0) part[128] = top + logf(sum);
}

__global__ void finish(const float* scratch, float* out, int parts) {
  const float* part = scratch + blockIdx.x * static_cast<size_t>(parts) * 129;
  float top = part[128];
  for (int p = 1; p < parts; ++p) top = fmaxf(top, part[p * 129 + 128]);
  float sum = 0;
  float total = 0;
  for (int p = 0; p < parts; ++p) {
    const float weight = expf(part[p * 129 + 128] - top);
    sum += weight;
    total += weight * part[p * 129 + threadIdx.x];
  }
  out[blockIdx.x * 128 + threadIdx.x] = total / sum;
}

void decode_with_cache(const float* query, const float* keys, const float* values, float* out,
                       float* scratch, int heads, int length, int capacity) {
  const int parts = (length + 63) / 64;
  partial<<<dim3(parts, heads), 128>>>(query, keys, values, scratch, length, capacity);
  finish<<<heads, 128>>>(scratch, out, parts);
  CUDA_CHECK(cudaGetLastError());
}
