// Chapter 16: a copy with more and more bytes in flight, and what __restrict__ adds to them.
#include "checked_array.cuh"

namespace {

constexpr int kCount = 1 << 27;
constexpr int kThreads = 256;

// A thread has kLoads elements in flight, and no more.
template <typename T, int kLoads>
__global__ void copy(const T* in, T* out, int n) {
#pragma unroll 1
  for (int i = blockIdx.x * kLoads * kThreads + threadIdx.x; i < n;
       i += gridDim.x * kLoads * kThreads) {
    T values[kLoads];
    for (int k = 0; k < kLoads; ++k) values[k] = in[i + k * kThreads];
    for (int k = 0; k < kLoads; ++k) out[i + k * kThreads] = values[k];
  }
}

// [restrict]
__device__ void copy_eight(const float* in, float* out) {
  for (int k = 0; k < 8; ++k) out[k * kThreads] = in[k * kThreads];
}

__device__ void copy_eight_apart(const float* __restrict__ in, float* __restrict__ out) {
  for (int k = 0; k < 8; ++k) out[k * kThreads] = in[k * kThreads];
}
// [restrict]

template <bool kAreApart>
__global__ void copy_in_eights(const float* in, float* out) {
#pragma unroll 1
  for (int i = blockIdx.x * 8 * kThreads + threadIdx.x; i < kCount; i += gridDim.x * 8 * kThreads) {
    kAreApart ? copy_eight_apart(in + i, out + i) : copy_eight(in + i, out + i);
  }
}

template <typename T, int kLoads>
bench::Contender contender(int warps, int multiprocessors, const float* in, float* out) {
  const int bytes = kLoads * sizeof(T);
  return {std::to_string(warps) + " warps, " + std::to_string(bytes) +
              " B a lane: " + std::to_string(warps * 32 * bytes / 1024) + " KiB",
          [=] {
            copy<T, kLoads><<<multiprocessors * warps * 32 / kThreads, kThreads>>>(
                reinterpret_cast<const T*>(in), reinterpret_cast<T*>(out),
                static_cast<int>(kCount * sizeof(float) / sizeof(T)));
          }};
}

void in_flight() {
  int count = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0));
  const auto values = bench::scrambled<float>(kCount, 9973, 0);
  const bench::CheckedArray<float> source(values), target(kCount);
  const float* in = source.data();
  float* out = target.data();

  bench::Problem problem;
  problem.name = "in_flight";
  problem.description = "Copying 2^27 floats, by the loads in flight on each multiprocessor";
  problem.work = 2.0 * source.bytes();
  problem.unit = "GB/s";
  problem.peak = bench::peak_bandwidth();
  target.judge(problem, values);
  const auto by_call = [&] {
    CUDA_CHECK(cudaMemcpyAsync(out, in, source.bytes(), cudaMemcpyDeviceToDevice));
  };
  bench::measure(
      problem, {"copy within the device", by_call},
      {contender<float, 1>(8, count, in, out), contender<float, 1>(32, count, in, out),
       contender<float4, 1>(8, count, in, out), contender<float, 1>(64, count, in, out),
       contender<float4, 1>(64, count, in, out), contender<float4, 8>(8, count, in, out)});

  problem.name = "restrict";
  problem.description = "Copying 2^27 floats in eights, with 8 warps on each multiprocessor";
  bench::measure(
      problem, {"copy_eight", [&] { copy_in_eights<false><<<count, kThreads>>>(in, out); }},
      {{"copy_eight_apart", [&] { copy_in_eights<true><<<count, kThreads>>>(in, out); }}});
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(in_flight);

}  // namespace
