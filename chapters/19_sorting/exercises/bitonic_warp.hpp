/// @file
/// Sort short rows with a network, in the registers of a warp.
#pragma once

/// Sorts each row of a matrix by itself, smallest key first. A key may be any `int`.
///
/// It need not wait for its kernel. For full marks, on 1000 rows of 32 keys:
///
/// - The keys stay in registers. Each is loaded once and stored once, both coalesced, and nothing
///   is stored in shared or local memory.
/// - There are at most 20 shuffles and votes for each row, and at least 5 blocks share the rows.
///
/// @param in Device memory holding `rows * length` keys, row by row. There are at most 2^28.
/// @param out Other device memory, for the sorted rows.
/// @param rows At least 1.
/// @param length The number of keys in a row, from 1 to 32.
void bitonic_warp(const int* in, int* out, int rows, int length);
