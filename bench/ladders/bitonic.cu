// Chapter 19: sorting many rows of 32 keys.
#include "bitonic_warp.hpp"
#include "on_device.cuh"

namespace {

constexpr int kLanes = 32;
constexpr int kCount = 1 << 28;
constexpr int kRows = kCount / kLanes;

struct Key {
  unsigned seed;
  __host__ __device__ int operator()(int i) const {
    return static_cast<int>(bench::hashed(i, seed));
  }
};

// Each key must be at the place that the other keys of its row leave for it.
struct IsInPlace {
  const int* in;
  const int* out;
  __device__ bool operator()(int i) const {
    const int first = i - i % kLanes;
    int place = first;
    for (int k = first; k < first + kLanes; ++k) {
      place += in[k] < in[i] || (in[k] == in[i] && k < i);
    }
    return out[place] == in[i];
  }
};

__global__ void insertion_kernel(const int* in, int* out) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * kLanes;
  int row[kLanes];
  for (int k = 0; k < kLanes; ++k) {
    const int key = in[first + k];
    int place = k;
    for (; place > 0 && row[place - 1] > key; --place) row[place] = row[place - 1];
    row[place] = key;
  }
  for (int k = 0; k < kLanes; ++k) out[first + k] = row[k];
}

__global__ void neighbours_kernel(const int* in, int* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % kLanes;
  int key = in[i];
#pragma unroll
  for (int stage = 0; stage < kLanes; ++stage) {
    const int partner = min(max((lane + stage) % 2 == 0 ? lane + 1 : lane - 1, 0), kLanes - 1);
    const int other = __shfl_sync(0xffffffff, key, partner);
    key = lane < partner ? min(key, other) : max(key, other);
  }
  out[i] = key;
}

void short_rows() {
  const bench::CheckedArray<int> keys(kCount);
  const bench::CheckedArray<int> result(kCount);
  const int* in = keys.data();
  int* out = result.data();
  bench::fill_whole(keys.data(), kCount, Key{bench::seed()});

  bench::Problem problem;
  problem.name = "bitonic";
  problem.description = "Sorting 2^23 rows of 32 keys";
  problem.fault = [&] { return bench::first_fault(kCount, IsInPlace{in, out}); };
  bench::measure_against_copy(
      problem, result,
      {{"insertion, a thread for a row", [&] { insertion_kernel<<<kRows / 256, 256>>>(in, out); }},
       {"neighbours, 32 stages", [&] { neighbours_kernel<<<kCount / 256, 256>>>(in, out); }},
       {"bitonic_warp", [&] { bitonic_warp(in, out, kRows, kLanes); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(short_rows);

}  // namespace
