/// @file
/// Attention that never stores its matrix of scores.
#pragma once

#include "head_sizes.hpp"

/// Attention, for each head on its own. Rows have `kHeadSize` floats, which is 32.
///
/// The score of query `i` for key `j` is their dot product, divided by the square root of 32. Row
/// `i` of `out` is the sum of the rows of `values`, weighted by the softmax of that query's scores.
/// Scores may be hundreds above or below 0. All arrays are aligned for `float4`. The function need
/// not wait for the kernel.
///
/// For full marks it stores at most twice the bytes of `out` to global memory, so no scores. The
/// queries of a block share the keys and values that it loads: in all it loads at most an eighth of
/// what the queries would load one by one. At least 4 blocks share 4 heads.
///
/// @param queries Device memory holding `heads` matrices in turn, each of `length` rows.
/// @param keys The same.
/// @param values The same.
/// @param out Device memory for as many floats. It may hold anything at the start.
/// @param heads From 1 to 65535.
/// @param length From 1 to 1048576.
void flash_forward(const float* queries, const float* keys, const float* values, float* out,
                   int heads, int length);
