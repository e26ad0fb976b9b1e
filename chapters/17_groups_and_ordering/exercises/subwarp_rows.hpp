/// @file
/// Give each short row a group of threads that is just large enough for it.
#pragma once

/// Subtracts from each value the mean of its row.
///
/// For full marks each value is loaded once, the global accesses are coalesced, and on average more
/// than half of a warp's lanes take part in each of them, whatever the width. The values pass
/// between threads in registers, with no shared memory and no atomics. The function need not wait
/// for the kernel.
///
/// @param in Device memory holding `rows` rows of `width` floats.
/// @param out Other device memory, of the same shape.
/// @param width From 1 to 32.
/// @param rows At least 1. The matrix has at most 2^30 values.
void centre_rows(const float* in, float* out, int width, int rows);
