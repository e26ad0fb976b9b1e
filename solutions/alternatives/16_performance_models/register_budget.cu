// It keeps no samples, but the 32 sums that are under way. Each sample adds a term to all of them.
#include "register_budget.hpp"

__global__ void __launch_bounds__(kThreads, 2)
    pass_sums_along(const float* in, float* out, Filter filter) {
  in += blockIdx.x * kSamples * kThreads + threadIdx.x;
  out += blockIdx.x * kResults * kThreads + threadIdx.x;
  float sums[kTaps] = {};  // sums[k] has the terms up to tap k.
  for (int t = 0; t < kSamples; ++t) {
    const float sample = in[t * kThreads];
#pragma unroll
    for (int k = kTaps - 1; k > 0; --k) sums[k] = sums[k - 1] + filter.weights[k] * sample;
    sums[0] = filter.weights[0] * sample;
    if (t >= kTaps - 1) out[(t - kTaps + 1) * kThreads] = sums[kTaps - 1];
  }
}

FilterKernel filter_kernel() { return pass_sums_along; }
