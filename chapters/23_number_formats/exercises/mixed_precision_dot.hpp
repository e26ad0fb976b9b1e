/// @file
/// Store narrow, and multiply and add wide.
#pragma once

#include <cuda_fp16.h>

/// Computes `*result = a[0] * b[0] + ... + a[n - 1] * b[n - 1]`, which is 0 if `n` is 0.
///
/// The inputs may be any finite halves. The products and their sums must have the range and the
/// precision of a `float`. The tests allow an error of 2^-16 times the sum of the products'
/// magnitudes, which is 256 roundings of a float. Kernels do all the adding. The function frees any
/// memory that it allocates, and need not wait for its kernels.
///
/// For full marks, with 65537 elements, loads are coalesced, and at least 4 blocks share them.
/// There are at most 2200 global load requests, which is about half of what single halves take, at
/// most 4096 bytes of global stores, and at most 256 atomics.
///
/// @param a Device memory holding `n` halves. It starts at a multiple of 16 bytes.
/// @param b Likewise.
/// @param result Device memory for one float. It may hold anything at first.
/// @param n From 0 to 2^28.
void mixed_precision_dot(const half* a, const half* b, float* result, int n);
