// Chapter 19: sorting random keys, alone and with values.
#include "radix_sort.hpp"

#ifndef BENCH_ESTIMATES
#include <cub/device/device_radix_sort.cuh>
#endif

#include "on_device.cuh"
#include "radix_pass.hpp"

namespace {

using Array = bench::CheckedArray<unsigned>;

constexpr int kCount = 1 << 28;

struct Key {
  unsigned seed;
  __host__ __device__ unsigned operator()(int i) const { return bench::hashed(i, seed); }
};

struct Index {
  __device__ unsigned operator()(int i) const { return i; }
};

// Each value is the index of its key, and the pairs rise strictly. So none is lost or repeated,
// and equal keys have kept their order.
struct IsSorted {
  const unsigned* in;
  const unsigned* keys;
  const unsigned* values;
  __device__ bool operator()(int i) const {
    if (values[i] >= kCount || in[values[i]] != keys[i]) return false;
    return i == 0 || keys[i - 1] < keys[i] || (keys[i - 1] == keys[i] && values[i - 1] < values[i]);
  }
};

// `values` and `values_out` are null for keys alone.
void measure_sorts(bench::Problem problem, const unsigned* keys, const unsigned* values,
                   unsigned* keys_out, unsigned* values_out) {
  size_t bytes = 0;
  const auto sort_with_cub = [&](void* scratch) {
    BENCH_LIBRARY(using Sort = cub::DeviceRadixSort);
    BENCH_LIBRARY(CUDA_CHECK(
        values ? Sort::SortPairs(scratch, bytes, keys, keys_out, values, values_out, kCount)
               : Sort::SortKeys(scratch, bytes, keys, keys_out, kCount)));
  };
  sort_with_cub(nullptr);
  const bench::CheckedArray<char> cub_scratch(bytes);
  const Array scratch(sort_scratch_size(kCount));

  const auto four_passes = [&] {
    unsigned* spare_keys = scratch.data();
    unsigned* spare_values = values ? spare_keys + kCount : nullptr;
    int* counts = reinterpret_cast<int*>(spare_keys + 2 * kCount);
    radix_pass(keys, values, spare_keys, spare_values, kCount, 0, counts);
    radix_pass(spare_keys, spare_values, keys_out, values_out, kCount, 8, counts);
    radix_pass(keys_out, values_out, spare_keys, spare_values, kCount, 16, counts);
    radix_pass(spare_keys, spare_values, keys_out, values_out, kCount, 24, counts);
  };

  problem.work = kCount;
  problem.unit = "Gkey/s";
  bench::measure(problem, {"cub::DeviceRadixSort", [&] { sort_with_cub(cub_scratch.data()); }},
                 {{"radix_pass, four times", four_passes},
                  {"radix_sort", [&] {
                     radix_sort(keys, values, keys_out, values_out, kCount, scratch.data());
                   }}});
}

void sorts() {
  const Array keys(kCount);
  const Array values(kCount);
  const Array keys_out(kCount);
  const Array values_out(kCount);
  bench::fill_whole(keys.data(), kCount, Key{bench::seed()});
  bench::fill(values.data(), kCount, Index{});

  bench::Problem problem;
  problem.name = "radix_sort_pairs";
  problem.description = "Sorting 2^28 random keys of 32 bits, each with a value";
  problem.poison = [&] {
    keys_out.poison();
    values_out.poison();
  };
  problem.fault = [&] {
    return bench::first_fault(kCount, IsSorted{keys.data(), keys_out.data(), values_out.data()});
  };
  measure_sorts(problem, keys.data(), values.data(), keys_out.data(), values_out.data());

  // The values stay as the peer left them, and still say which key belongs where.
  problem.name = "radix_sort";
  problem.description = "Sorting 2^28 random keys of 32 bits";
  problem.poison = [&] { keys_out.poison(); };
  measure_sorts(problem, keys.data(), nullptr, keys_out.data(), nullptr);
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(sorts);

}  // namespace
