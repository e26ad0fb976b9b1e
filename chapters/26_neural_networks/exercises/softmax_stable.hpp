/// @file
/// Turn each row of scores into shares that add up to 1, however large the scores are.
#pragma once

/// The softmax of each row: `out[x] = exp(in[x]) / s`, where `s` is the sum of `exp` over that row.
///
/// The elements may be thousands above or below 0. Some may be `-INFINITY`, and their share is 0,
/// but every row has a finite one. The function need not wait for the kernel.
///
/// For full marks its global accesses are coalesced, and at least 4 blocks share 128 rows.
///
/// @param in Device memory holding `height` rows of `width` floats.
/// @param out Device memory for as many. It does not overlap `in`.
/// @param width The length of a row, from 1 to 262144.
/// @param height The number of rows, at least 1.
void softmax_stable(const float* in, float* out, int width, int height);
