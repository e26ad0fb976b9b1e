/// @file
/// Find a row's maximum and its sum of exponentials in the same pass.
#pragma once

/// The softmax of each row, as in softmax_stable().
///
/// The elements may be thousands above or below 0. Some may be `-INFINITY`, and their share is 0,
/// but every row has a finite one. The function need not wait for the kernel.
///
/// For full marks it loads at most two floats from global memory for each element, and stores one,
/// even in a row that is too long for shared memory. Those accesses are coalesced, and at least 4
/// blocks share 128 rows.
///
/// @param in Device memory holding `height` rows of `width` floats.
/// @param out Device memory for as many. It does not overlap `in`.
/// @param width The length of a row, from 1 to 262144.
/// @param height The number of rows, at least 1.
void softmax_online(const float* in, float* out, int width, int height);
