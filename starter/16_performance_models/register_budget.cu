// Each block of this kernel filters one recording, with a thread for each of its kThreads (512)
// channels. A channel has kSamples (96) samples, and each of its kResults (65) results is a
// weighted sum of kTaps (32) of them. The tests launch it.
//
// Its results are right, but it takes so many registers that only one block fits on a
// multiprocessor. For full marks two fit, and the kernel has no local memory. It still loads each
// sample once and stores each result once, and those accesses stay coalesced.
#include "register_budget.hpp"

// TODO: Tell the compiler that two blocks must fit, and see what that alone does.
__global__ void __launch_bounds__(kThreads)
    filter_channels(const float* in, float* out, Filter filter) {
  in += blockIdx.x * kSamples * kThreads + threadIdx.x;
  out += blockIdx.x * kResults * kThreads + threadIdx.x;

  // TODO: Have fewer values live at one time.
  float samples[kSamples];
#pragma unroll
  for (int t = 0; t < kSamples; ++t) samples[t] = in[t * kThreads];

#pragma unroll
  for (int t = 0; t < kResults; ++t) {
    float sum = 0;
#pragma unroll
    for (int k = 0; k < kTaps; ++k) sum += filter.weights[k] * samples[t + k];
    out[t * kThreads] = sum;
  }
}

FilterKernel filter_kernel() { return filter_channels; }
