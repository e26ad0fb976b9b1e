// Chapter 22: jobs that need temporary arrays, with a wait after each. The peer uses cudaMalloc.
#include <algorithm>

#include "checked_array.cuh"
#include "memory_pool.hpp"

namespace {

constexpr int kCount = 1 << 22;
constexpr int kJobs = 20;

__global__ void blur(const float* from, float* to) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  to[i] = (from[max(i - 1, 0)] + 2 * from[i] + from[min(i + 1, kCount - 1)]) / 4;
}

__global__ void sharpen(const float* in, const float* blurred, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 2 * in[i] - blurred[i];
}

void launch_job(const float* in, float* out, float* first, float* second) {
  blur<<<kCount / 256, 256>>>(in, first);
  blur<<<kCount / 256, 256>>>(first, second);
  blur<<<kCount / 256, 256>>>(second, first);
  sharpen<<<kCount / 256, 256>>>(in, first, out);
}

void pools() {
  const std::vector<float> values = bench::scrambled<float>(kCount, 1000, 1);
  std::vector<float> expected = values;
  for (int pass = 0; pass < 3; ++pass) {
    const std::vector<float> old = expected;
    for (int i = 0; i < kCount; ++i) {
      expected[i] = (old[std::max(i - 1, 0)] + 2 * old[i] + old[std::min(i + 1, kCount - 1)]) / 4;
    }
  }
  for (int i = 0; i < kCount; ++i) expected[i] = 2 * values[i] - expected[i];
  const bench::CheckedArray<float> in(values);
  const bench::CheckedArray<float> out(kCount);
  const bench::CheckedArray<float> scratch(2 * kCount);
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) CUDA_CHECK(cudaStreamCreate(&stream));
  cudaMemPool_t forgetful = make_pool(0, 0);
  cudaMemPool_t keeping = make_pool(0, 1 << 30);

  bench::Problem problem;
  problem.name = "pools";
  problem.description = "20 jobs that each sharpen 2^22 floats, with a wait after each";
  problem.work = 1.0 * kJobs * kCount;
  problem.is_about_calls = true;
  problem.unit = "Gfloat/s";
  out.judge(problem, expected);
  const auto jobs = [](const std::function<void()>& job) {
    return [job] {
      for (int i = 0; i < kJobs; ++i) {
        job();
        CUDA_CHECK(cudaDeviceSynchronize());
      }
    };
  };
  const auto from = [&](cudaMemPool_t pool) {
    return jobs(
        [&, pool] { queue_sharpen(in.data(), out.data(), kCount, pool, streams[0], streams[1]); });
  };
  const auto with_malloc = jobs([&] {
    const bench::CheckedArray<float> first(kCount);
    const bench::CheckedArray<float> second(kCount);
    launch_job(in.data(), out.data(), first.data(), second.data());
  });
  const auto beforehand =
      jobs([&] { launch_job(in.data(), out.data(), scratch.data(), scratch.data() + kCount); });
  bench::measure(problem, {"cudaMalloc and cudaFree", with_malloc},
                 {{"memory_pool, keeping nothing", from(forgetful)},
                  {"memory_pool, keeping 1 GiB", from(keeping)},
                  {"allocated once, beforehand", beforehand}});
  for (cudaMemPool_t pool : {forgetful, keeping}) CUDA_CHECK(cudaMemPoolDestroy(pool));
  for (cudaStream_t stream : streams) CUDA_CHECK(cudaStreamDestroy(stream));
}

[[maybe_unused]] const bool kEnrolled = bench::enrol(pools);

}  // namespace
