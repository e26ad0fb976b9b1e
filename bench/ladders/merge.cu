// Chapter 19: merging two sorted arrays. The work is one read and one write of each key.
#ifndef BENCH_ESTIMATES
#include <cub/device/device_merge.cuh>
#endif

#include "merge_path.hpp"
#include "on_device.cuh"

namespace {

constexpr int kHalf = 1 << 27;
constexpr int kCount = 2 * kHalf;
constexpr int kThreads = 256;

// Random gaps, so that the two arrays take turns in no pattern, and drift apart.
std::vector<int> rising_keys(unsigned which) {
  std::vector<int> keys = bench::scrambled<int>(kHalf, 16, which);
  for (int i = 1; i < kHalf; ++i) keys[i] += keys[i - 1];
  return keys;
}

// Where key i of a and b, taken end to end, belongs: after those of its own array, and after those
// of the other that are smaller. Ties go to a.
struct Place {
  const int* a;
  const int* b;
  __device__ int key(int i) const { return i < kHalf ? a[i] : b[i - kHalf]; }
  __device__ int operator()(int i) const {
    const int* other = i < kHalf ? b : a;
    const int limit = key(i) + (i < kHalf ? 0 : 1);
    int low = 0;
    for (int high = kHalf; low < high;) {
      const int middle = (low + high) / 2;
      if (other[middle] < limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return i % kHalf + low;
  }
};

struct IsInPlace {
  Place place;
  const int* out;
  __device__ bool operator()(int i) const { return out[place(i)] == place.key(i); }
};

__global__ void search_kernel(Place place, int* out) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  out[place(i)] = place.key(i);
}

void merges() {
  const bench::CheckedArray<int> a(rising_keys(0));
  const bench::CheckedArray<int> b(rising_keys(1));
  const bench::CheckedArray<int> out(kCount);
  const bench::CheckedArray<int> cuts(merge_scratch_size(kCount));
  const Place place{a.data(), b.data()};

  size_t bytes = 0;
  const auto merge_with_cub = [&](void* scratch) {
    BENCH_LIBRARY(CUDA_CHECK(
        cub::DeviceMerge::MergeKeys(scratch, bytes, a.data(), kHalf, b.data(), kHalf, out.data())));
  };
  merge_with_cub(nullptr);
  const bench::CheckedArray<char> scratch(bytes);

  bench::Problem problem;
  problem.name = "merge";
  problem.description = "Merging two arrays of 2^27 keys each";
  problem.work = 2.0 * out.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  problem.poison = [&] { out.poison(); };
  problem.fault = [&] { return bench::first_fault(kCount, IsInPlace{place, out.data()}); };
  bench::measure(problem, {"cub::DeviceMerge", [&] { merge_with_cub(scratch.data()); }},
                 {{"a search for every key",
                   [&] { search_kernel<<<kCount / kThreads, kThreads>>>(place, out.data()); }},
                  {"merge_path", [&] {
                     merge_path({a.data(), kHalf}, {b.data(), kHalf}, out.data(), cuts.data());
                   }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(merges);

}  // namespace
