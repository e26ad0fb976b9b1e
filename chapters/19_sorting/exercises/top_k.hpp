/// @file
/// Find the few largest of many scores, without sorting the rest.
#pragma once

/// The number of floats of scratch memory that top_k() is given for `n` scores.
constexpr int top_scratch_size(int n) { return n / 16 + 1024; }

/// Stores the `k` largest scores in `top`, the largest first. A score that occurs twice counts
/// twice. Scores may be negative or infinite, but none is NaN.
///
/// It need not wait for its kernels. For full marks, with `k` = 32 and 100000 scores, in a random
/// order or a rising one:
///
/// - It loads at most 1.25 times the bytes of `scores` from global memory, and those loads are
///   coalesced. At least 5 blocks share the work.
/// - The warps make at most 48 requests for every 32 scores. That counts loads from global, shared
///   and local memory, shuffles, votes and `__syncwarp`.
///
/// @param scores Device memory holding `n` floats. They must not be changed.
/// @param n From `k` to 2^28.
/// @param k From 1 to 32.
/// @param top Device memory for `k` floats.
/// @param scratch Device memory for `top_scratch_size(n)` floats, to use as you like. It may hold
///   anything at the start.
void top_k(const float* scores, int n, int k, float* top, float* scratch);
