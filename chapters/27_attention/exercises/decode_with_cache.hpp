/// @file
/// Attention for one new token, with the whole GPU at work on it.
#pragma once

#include <cstddef>

#include "head_sizes.hpp"

/// The size of `scratch`: for each head, 132 floats for every 32 positions or part of them.
constexpr std::size_t decode_scratch_floats(int heads, int length) {
  return std::size_t{132} * heads * ((length + 31) / 32);
}

/// For each head, one query attends to the first `length` rows of that head's cache. Rows have
/// `kWideHeadSize` floats, which is 128, and a score is a dot product divided by the square root of
/// 128.
///
/// The rest of the cache has not been written, and must not be read. Scores may be hundreds above
/// or below 0. All arrays are aligned for `float4`. The function need not wait for its kernels.
///
/// For full marks the blocks grow with the length: at least 6 share one head of 4096 positions, and
/// at least twice as many as share 256. Its global accesses are coalesced, and it loads at most
/// 1.75 times the bytes of the keys and values in use.
///
/// @param query Device memory holding one row for each head.
/// @param keys Device memory with `heads` matrices in turn, each of `capacity` rows.
/// @param values The same.
/// @param out Device memory for one row for each head.
/// @param scratch Device memory for `decode_scratch_floats(heads, length)` floats, which are yours.
/// @param heads From 1 to 65535.
/// @param length From 1 to `capacity`.
/// @param capacity The rows that each head has room for, at most 1048576.
void decode_with_cache(const float* query, const float* keys, const float* values, float* out,
                       float* scratch, int heads, int length, int capacity);
