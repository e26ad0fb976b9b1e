/// @file
/// Make a kernel need so few registers that two of its blocks fit on a multiprocessor.
#pragma once

/// The threads of a block, and the channels of a recording.
constexpr int kThreads = 512;
/// The samples that each channel has.
constexpr int kSamples = 96;
/// The samples that go into one result.
constexpr int kTaps = 32;
/// The results that each channel gets.
constexpr int kResults = kSamples - kTaps + 1;

/// A filter. As an argument, it takes none of a thread's registers.
struct Filter {
  float weights[kTaps];  ///< One for each tap.
};

/// A kernel that filters up to 2^15 recordings, which lie end to end in `in`. Each is #kSamples
/// rows of #kThreads floats, and gets #kResults such rows in `out`. Result `t` of a channel is the
/// sum, over the taps `k`, of `filter.weights[k]` times that channel's sample `t + k`.
using FilterKernel = void (*)(const float* in, float* out, Filter filter);

/// Returns your kernel. The tests ask CUDA what it needs, and launch it themselves, with a block of
/// #kThreads for each recording.
///
/// The starter's results are right already, and must stay so. For full marks, two blocks fit on a
/// multiprocessor, and the kernel has no local memory. It still loads each sample once and stores
/// each result once, and those accesses are coalesced.
FilterKernel filter_kernel();
