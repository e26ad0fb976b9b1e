#include "register_budget.hpp"

// A sample is loaded this many rounds before its first use. With none, a thread would wait for each
// load in turn. Each one more costs a register, and puts four more bytes in flight.
constexpr int kAhead = 12;
constexpr int kLead = kTaps - 1 + kAhead;

// 65536 registers, over two blocks of 512 threads, are 64 for each.
__global__ void __launch_bounds__(kThreads, 2)
    filter_channels(const float* in, float* out, Filter filter) {
  in += blockIdx.x * kSamples * kThreads + threadIdx.x;
  out += blockIdx.x * kResults * kThreads + threadIdx.x;

  // Once the loops are unrolled these are 96 separate variables, of which at most kLead + 1 are
  // live. A new sample takes the register of one that has been used for the last time.
  float samples[kSamples];
#pragma unroll
  for (int t = 0; t < kLead; ++t) samples[t] = in[t * kThreads];

#pragma unroll
  for (int t = 0; t < kResults; ++t) {
    if (t + kLead < kSamples) samples[t + kLead] = in[(t + kLead) * kThreads];
    float sum = 0;
#pragma unroll
    for (int k = 0; k < kTaps; ++k) sum += filter.weights[k] * samples[t + k];
    out[t * kThreads] = sum;
  }
}

FilterKernel filter_kernel() { return filter_channels; }
