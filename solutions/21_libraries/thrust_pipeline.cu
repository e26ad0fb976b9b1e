#include "thrust_pipeline.hpp"

#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

// Called inside the reduction's kernel, so its result goes no further than a register.
struct Measure {
  const float* x;
  const float* y;

  __host__ __device__ Steps operator()(int i) const {
    const float dx = x[i + 1] - x[i];
    const float dy = y[i + 1] - y[i];
    const float length = sqrtf(dx * dx + dy * dy);
    return {length, length};
  }
};

struct Join {
  __host__ __device__ Steps operator()(Steps one, Steps other) const {
    return {one.total + other.total, fmaxf(one.longest, other.longest)};
  }
};

Steps measure_track(const float* x, const float* y, int n) {
  if (n < 2) return {0, 0};
  const thrust::counting_iterator<int> first(0);
  return thrust::transform_reduce(thrust::device, first, first + (n - 1), Measure{x, y},
                                  Steps{0, 0}, Join{});
}
