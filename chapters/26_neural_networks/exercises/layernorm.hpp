/// @file
/// Give each row a mean of 0 and a variance of 1, without losing its small differences.
#pragma once

/// Layer normalisation of each row:
/// `out[x] = (in[x] - mean) / sqrt(variance + epsilon) * weight[x] + bias[x]`.
///
/// The variance is the sum of `(in[x] - mean)` squared over the row, divided by `width`. A row's
/// mean may be thousands of times its spread. The function need not wait for the kernel.
///
/// For full marks it loads at most four floats from global memory for each element: the element
/// twice, its weight and its bias. That holds even in a row that is too long for shared memory. Its
/// global accesses are coalesced, and at least 4 blocks share 128 rows.
///
/// @param in Device memory holding `height` rows of `width` floats.
/// @param weight Device memory holding `width` floats, which serve every row.
/// @param bias The same.
/// @param out Device memory for `height` rows of `width` floats. It overlaps no input.
/// @param width The length of a row, from 1 to 262144.
/// @param height The number of rows, at least 1.
/// @param epsilon A small positive number, which saves a constant row from a division by 0.
void layernorm(const float* in, const float* weight, const float* bias, float* out, int width,
               int height, float epsilon);
