/// @file
/// Find the running totals of many lists at once, however their lengths differ.
#pragma once

/// The floats of scratch memory that segmented_scan() is given for `n` elements.
constexpr int segmented_scratch_size(int n) { return n / 8 + 4096; }

/// The inclusive scan of each segment: `out[i] = in[h] + ... + in[i]`, added in any order. Here `h`
/// is the last head at or before `i`, or 0 if there is none.
///
/// A segment's values must not affect another's totals, even by rounding. The function need not
/// wait for its kernels. All four addresses are multiples of 16, and the arrays do not overlap.
///
/// For full marks the work does not depend on the segments' lengths: with 16384 elements in one
/// segment or in thousands, the longest chain is at most 400.
///
/// @param in Device memory holding `n` floats.
/// @param heads Device memory holding `n` bytes: 1 where a segment starts, and 0 elsewhere.
/// @param out Device memory for `n` floats.
/// @param n The number of elements, from 0 to 2^28.
/// @param scratch Device memory for `segmented_scratch_size(n)` floats, to use as you like. It may
///   hold anything at the start.
void segmented_scan(const float* in, const unsigned char* heads, float* out, int n, float* scratch);
