#include "flash_causal.hpp"

#include <cmath>
#include <course/check.hpp>

constexpr int kQueries = 64;  // In a block, one for each thread.
constexpr int kKeys = 16;     // In a tile.
constexpr int kQuads = kHeadSize / 4;

__device__ float add_dot(float sum, float4 a, float4 b) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

__device__ float4 scaled(float4 a, float by) { return {a.x * by, a.y * by, a.z * by, a.w * by}; }

__device__ float4 add_scaled(float4 sum, float4 a, float by) {
  return {sum.x + a.x * by, sum.y + a.y * by, sum.z + a.z * by, sum.w + a.w * by};
}

__global__ void attend(const float4* queries, const float4* keys, const float4* values, float4* out,
                       int length, bool is_causal) {
  __shared__ float4 key_tile[kKeys * kQuads];
  __shared__ float4 value_tile[kKeys * kQuads];
  const size_t head = static_cast<size_t>(blockIdx.y) * length * kQuads;
  // Late queries have the most to do. Starting them first leaves short blocks to fill the end.
  const int first_query = (gridDim.x - 1 - blockIdx.x) * kQueries;
  const int i = first_query + threadIdx.x;
  const int visible = is_causal ? i + 1 : length;
  // The loop holds barriers, so it must end at the same tile for the whole block.
  const int end = is_causal ? min(first_query + kQueries, length) : length;

  // A thread with no query must stay to load tiles, so it repeats the last one.
  const size_t row = head + min(i, length - 1) * kQuads;
  float4 query[kQuads];
#pragma unroll
  for (int d = 0; d < kQuads; ++d) query[d] = scaled(queries[row + d], rsqrtf(kHeadSize));

  float highest = -INFINITY;
  float sum = 0;
  float4 weighted[kQuads] = {};
  for (int start = 0; start < end; start += kKeys) {
    for (int n = threadIdx.x; n < kKeys * kQuads; n += kQueries) {
      // Past the end, any finite numbers will do, since their weight will be 0.
      const size_t from = head + min(start * kQuads + n, length * kQuads - 1);
      key_tile[n] = keys[from];
      value_tile[n] = values[from];
    }
    __syncthreads();  // The tiles are complete.

    // All lanes read the same key, so there are no bank conflicts.
    float scores[kKeys];
    const float old_highest = highest;
#pragma unroll
    for (int j = 0; j < kKeys; ++j) {
      float score = 0;
#pragma unroll
      for (int d = 0; d < kQuads; ++d) score = add_dot(score, query[d], key_tile[j * kQuads + d]);
      scores[j] = start + j < visible ? score : -INFINITY;
      highest = fmaxf(highest, scores[j]);
    }

    // Once for a tile, not once for each key. Key 0 always counts, so `highest` is finite.
    const float shrink = __expf(old_highest - highest);
    sum *= shrink;
#pragma unroll
    for (int d = 0; d < kQuads; ++d) weighted[d] = scaled(weighted[d], shrink);

#pragma unroll
    for (int j = 0; j < kKeys; ++j) {
      const float weight = __expf(scores[j] - highest);
      sum += weight;
#pragma unroll
      for (int d = 0; d < kQuads; ++d) {
        weighted[d] = add_scaled(weighted[d], value_tile[j * kQuads + d], weight);
      }
    }
    __syncthreads();  // Everyone has finished with the tiles.
  }

  if (i >= length) return;
#pragma unroll
  for (int d = 0; d < kQuads; ++d) out[row + d] = scaled(weighted[d], 1 / sum);
}

void flash_causal(const float* queries, const float* keys, const float* values, float* out,
                  int heads, int length, bool is_causal) {
  const auto quads = [](const float* floats) { return reinterpret_cast<const float4*>(floats); };
  const dim3 grid((length + kQueries - 1) / kQueries, heads);
  attend<<<grid, kQueries>>>(quads(queries), quads(keys), quads(values),
                             reinterpret_cast<float4*>(out), length, is_causal);
  CUDA_CHECK(cudaGetLastError());
}
