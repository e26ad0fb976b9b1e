// Chapter 27: one query for each head, and a long cache.
#include "decode_with_cache.hpp"
#include "sampled.cuh"

namespace {

constexpr int kHeads = 8;
constexpr int kLength = 65536;
constexpr int kSize = kWideHeadSize;
constexpr int kWarps = 32;

// The most that one block can do. These scores are small, so it is even spared the maximum.
__global__ void __launch_bounds__(32 * kWarps)
    block_for_each_head(const float* query, const float* keys, const float* values, float* out) {
  __shared__ float parts[kWarps][kSize + 1];
  const auto quad = [](const float* rows, size_t row) {
    return reinterpret_cast<const float4*>(rows + row * kSize)[threadIdx.x];
  };
  const float4 q = quad(query, blockIdx.x);
  float weighted[4] = {};
  float sum = 0;
#pragma unroll 4
  for (int first = 0; first < kLength; first += kWarps) {
    const float4 k = quad(keys, blockIdx.x * kLength + first + threadIdx.y);
    const float4 v = quad(values, blockIdx.x * kLength + first + threadIdx.y);
    float dot = q.x * k.x + q.y * k.y + q.z * k.z + q.w * k.w;
    for (int d = 16; d > 0; d /= 2) dot += __shfl_xor_sync(~0U, dot, d);
    const float weight = __expf(dot * rsqrtf(kSize));
    const float value[] = {v.x, v.y, v.z, v.w};
    sum += weight;
    for (int i = 0; i < 4; ++i) weighted[i] += weight * value[i];
  }
  for (int i = 0; i < 4; ++i) parts[threadIdx.y][4 * threadIdx.x + i] = weighted[i];
  if (threadIdx.x == 0) parts[threadIdx.y][kSize] = sum;
  __syncthreads();
  const int column = threadIdx.y * 32 + threadIdx.x;
  if (column >= kSize) return;
  float2 total{0, 0};
  for (const auto& part : parts) total = {total.x + part[column], total.y + part[kSize]};
  out[blockIdx.x * kSize + column] = total.x / total.y;
}

void decode() {
  const bench::HashedArray<float> q(kHeads * kSize, 0);
  const bench::HashedArray<float> k(size_t{kHeads} * kLength * kSize, 1);
  const bench::HashedArray<float> v(size_t{kHeads} * kLength * kSize, 2);
  const bench::CheckedArray<float> out(kHeads * kSize);
  const bench::CheckedArray<float> scratch(decode_scratch_floats(kHeads, kLength));

  bench::Problem problem;
  problem.name = "decode";
  problem.description = "One query for each of 8 heads, with a cache of 65536 rows of 128 floats";
  problem.work = 2.0 * k.bytes();
  problem.poison = [&] { out.poison(); };
  problem.fault = [&] {
    const auto exact = [&](size_t y) {
      return bench::exact_attention(q.row(y, kSize), k, v, y * kLength, kLength);
    };
    return bench::sampled_fault(out, kSize, 1e-5, exact, 3);
  };
  const auto whole = [&] {
    block_for_each_head<<<kHeads, dim3(32, kWarps)>>>(q.data(), k.data(), v.data(), out.data());
  };
  const auto split = [&] {
    decode_with_cache(q.data(), k.data(), v.data(), out.data(), scratch.data(), kHeads, kLength,
                      kLength);
  };
  bench::measure_against_copy(problem,
                              {{"a block for each head", whole}, {"decode_with_cache", split}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(decode);

}  // namespace
