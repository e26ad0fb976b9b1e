/// @file
/// Let no token see the future, and spend no time on it.
#pragma once

#include "head_sizes.hpp"

/// Attention as in flash_forward(), with rows of `kHeadSize` floats, which is 32. If `is_causal`,
/// query `i` attends only to keys 0 to `i`, its own included.
///
/// For full marks it keeps flash_forward()'s limits: it stores at most twice the bytes of `out`,
/// and loads at most an eighth of what the queries would load one by one. And it skips the tiles
/// that are wholly masked: at a length of 256, the mask saves at least 15% of both its global loads
/// and its floating-point instructions. That needs blocks of at most 128 queries.
///
/// @param queries Device memory holding `heads` matrices in turn, each of `length` rows.
/// @param keys The same.
/// @param values The same.
/// @param out Device memory for as many floats. It may hold anything at the start.
/// @param heads From 1 to 65535.
/// @param length From 1 to 1048576.
/// @param is_causal Whether later keys are masked.
void flash_causal(const float* queries, const float* keys, const float* values, float* out,
                  int heads, int length, bool is_causal);
