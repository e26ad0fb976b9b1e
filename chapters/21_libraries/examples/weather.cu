// expect: race host-access-to-device-memory
// Asks Thrust and CUB about the weather, and ends with a mistake in the use of each. It is all one
// program, because these libraries are slow to compile.
#include <thrust/device_vector.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>

#include <course/check.hpp>
#include <cstdio>
#include <cub/block/block_reduce.cuh>
#include <vector>

// [swing]
struct Swing {
  __host__ __device__ int operator()(thrust::tuple<int, int> day) const {
    return thrust::get<1>(day) - thrust::get<0>(day);
  }
};
// [swing]

// [block]
using Reduce = cub::BlockReduce<int, 64>;

__global__ void rain_of_each_town(const int* rain) {
  __shared__ Reduce::TempStorage storage;
  int own[4];
  for (int k = 0; k < 4; ++k) own[k] = rain[blockIdx.x * 256 + k * 64 + threadIdx.x];
  const int total = Reduce(storage).Sum(own);
  if (threadIdx.x == 0) printf("Town %d had %d mm.\n", blockIdx.x, total);
}
// [block]

// [twice]
__global__ void rain_and_wet_days(int* rain) {
  __shared__ Reduce::TempStorage storage;
  const int own = rain[threadIdx.x];
  const int total = Reduce(storage).Sum(own);
  const int wet = Reduce(storage).Sum(own > 0);  // Wrong: the storage may still be in use.
  if (threadIdx.x == 0) rain[0] = total / wet;
}
// [twice]

int main() {
  std::printf("[1]\n");
  // [vectors]
  const thrust::device_vector<int> lows = std::vector<int>{3, 5, 4, -1, 0, 2, 6};
  const thrust::device_vector<int> highs = std::vector<int>{9, 12, 10, 7, 8, 11, 13};
  const int sum = thrust::reduce(highs.begin(), highs.end());
  std::printf("The mean high was %d, and Thursday's low %d.\n", sum / 7, int{lows[3]});
  // [vectors]

  std::printf("[2]\n");
  // [iterators]
  const auto days = thrust::make_zip_iterator(lows.begin(), highs.begin());
  const auto swings = thrust::make_transform_iterator(days, Swing{});
  std::printf("The swings add up to %d.\n", thrust::reduce(swings, swings + 7));
  // [iterators]

  std::printf("[3]\n");
  std::vector<int> measured(512);
  for (int day = 0; day < 512; ++day) measured[day] = day * day % (day < 256 ? 7 : 11);
  thrust::device_vector<int> rain = measured;
  int* const raw = thrust::raw_pointer_cast(rain.data());
  rain_of_each_town<<<2, 64>>>(raw);
  CUDA_CHECK(cudaDeviceSynchronize());

  std::printf("[4]\n");
  rain_and_wet_days<<<1, 64>>>(raw);
  CUDA_CHECK(cudaDeviceSynchronize());
  // [raw]
  return thrust::reduce(raw, raw + 512);  // Wrong: this runs on the host.
  // [raw]
}
