/// @file
/// Move halves at least two at a time.
#pragma once

#include <cuda_fp16.h>

/// Sets `y[i] = a * x[i] + y[i]` for each `i` below `n`. The product may be rounded to a `half`
/// before the addition, or kept as it is. The function need not wait for its kernels.
///
/// For full marks, with 16385 elements, the accesses are coalesced, and at least 2 blocks share
/// them. There are at most 560 global load requests and 280 global store requests, which is about
/// half of what single halves take.
///
/// @param a The factor.
/// @param x Device memory holding `n` halves. It starts at a multiple of 16 bytes.
/// @param y Likewise. It does not overlap `x`.
/// @param n From 0 to 2^30. It may be odd.
void half2_axpy(half a, const half* x, half* y, int n);
