#include "decode_with_cache.hpp"

#include <cfloat>
#include <course/check.hpp>

constexpr int kWarps = 8;
constexpr int kPositions = 256;  // For each block.
static_assert(kWideHeadSize == 4 * 32, "a warp holds a row, with a float4 in each lane");

// What some positions add up to, as one lane sees it.
struct Summary {
  float highest;
  float sum;
  float4 weighted;
};

// The same for a whole warp, in memory.
struct Part {
  float4 weighted[32];
  float highest;
  float sum;
};
static_assert(sizeof(Part) <= decode_scratch_floats(1, 1) * sizeof(float));

__device__ Summary load(const Part& part) {
  return {part.highest, part.sum, part.weighted[threadIdx.x]};
}

__device__ void store(Part& part, Summary summary) {
  part.weighted[threadIdx.x] = summary.weighted;
  if (threadIdx.x == 0) {
    part.highest = summary.highest;
    part.sum = summary.sum;
  }
}

__device__ Summary merge(Summary a, Summary b) {
  const float highest = fmaxf(a.highest, b.highest);
  const float of_a = __expf(a.highest - highest);
  const float of_b = __expf(b.highest - highest);
  const auto mix = [&](float from_a, float from_b) { return from_a * of_a + from_b * of_b; };
  return {highest,
          mix(a.sum, b.sum),
          {mix(a.weighted.x, b.weighted.x), mix(a.weighted.y, b.weighted.y),
           mix(a.weighted.z, b.weighted.z), mix(a.weighted.w, b.weighted.w)}};
}

// Only warp 0 gets the whole block's summary.
__device__ Summary across_warps(Summary mine) {
  __shared__ Part of_warp[kWarps];
  store(of_warp[threadIdx.y], mine);
  __syncthreads();
  if (threadIdx.y == 0) {
    for (int warp = 1; warp < kWarps; ++warp) mine = merge(mine, load(of_warp[warp]));
  }
  return mine;
}

__global__ void attend_to_part(const float4* query, const float4* keys, const float4* values,
                               Part* parts, int length, int capacity) {
  const size_t head = blockIdx.y;
  const float4 q = query[head * 32 + threadIdx.x];
  const int end = min(length, (blockIdx.x + 1) * kPositions);

  // A warp may have no position at all, and two such must not merge to NaN.
  Summary mine{-FLT_MAX, 0, {}};
  for (int position = blockIdx.x * kPositions + threadIdx.y; position < end; position += kWarps) {
    const size_t at = (head * capacity + position) * 32 + threadIdx.x;
    const float4 key = keys[at];
    const float4 value = values[at];
    float dot = q.x * key.x + q.y * key.y + q.z * key.z + q.w * key.w;
    for (int distance = 16; distance > 0; distance /= 2) {
      dot += __shfl_xor_sync(0xffffffff, dot, distance);
    }
    mine = merge(mine, {dot * rsqrtf(kWideHeadSize), 1, value});
  }
  mine = across_warps(mine);
  if (threadIdx.y == 0) store(parts[head * gridDim.x + blockIdx.x], mine);
}

__global__ void merge_parts(const Part* parts, float4* out, int count) {
  const size_t head = blockIdx.x;
  Summary all{-FLT_MAX, 0, {}};
  for (int part = threadIdx.y; part < count; part += kWarps) {
    all = merge(all, load(parts[head * count + part]));
  }
  all = across_warps(all);
  if (threadIdx.y != 0) return;
  out[head * 32 + threadIdx.x] = {all.weighted.x / all.sum, all.weighted.y / all.sum,
                                  all.weighted.z / all.sum, all.weighted.w / all.sum};
}

void decode_with_cache(const float* query, const float* keys, const float* values, float* out,
                       float* scratch, int heads, int length, int capacity) {
  const auto quads = [](const float* floats) { return reinterpret_cast<const float4*>(floats); };
  Part* parts = reinterpret_cast<Part*>(scratch);
  const int count = (length + kPositions - 1) / kPositions;
  const dim3 block(32, kWarps);
  attend_to_part<<<dim3(count, heads), block>>>(quads(query), quads(keys), quads(values), parts,
                                                length, capacity);
  merge_parts<<<heads, block>>>(parts, reinterpret_cast<float4*>(out), count);
  CUDA_CHECK(cudaGetLastError());
}
