// A zip of each array with itself, one place on, under a transform iterator; and lambdas.
#include "thrust_pipeline.hpp"

#include <thrust/execution_policy.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>

using Ends = thrust::tuple<float, float, float, float>;

Steps measure_track(const float* x, const float* y, int n) {
  if (n == 0) return {};
  const auto measure = [] __host__ __device__(Ends ends) {
    const float length = hypotf(thrust::get<2>(ends) - thrust::get<0>(ends),
                                thrust::get<3>(ends) - thrust::get<1>(ends));
    return Steps{length, length};
  };
  const auto join = [] __host__ __device__(Steps a, Steps b) {
    return Steps{a.total + b.total, a.longest > b.longest ? a.longest : b.longest};
  };
  const auto steps =
      thrust::make_transform_iterator(thrust::make_zip_iterator(x, y, x + 1, y + 1), measure);
  return thrust::reduce(thrust::device, steps, steps + (n - 1), Steps{}, join);
}
