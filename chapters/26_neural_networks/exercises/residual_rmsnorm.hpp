/// @file
/// Add two rows and normalise their sum, with one read of each.
#pragma once

/// No row is longer than this, so a block can hold one.
constexpr int kLongestRow = 8192;

/// For each row, first `residual[x] += change[x]`, and then
/// `out[x] = residual[x] / sqrt(mean_square + epsilon) * weight[x]`.
///
/// `mean_square` is the sum of the squares of the row's new residuals, divided by `width`. No two
/// arrays overlap. The function need not wait for the kernel.
///
/// For full marks it loads three floats from global memory for each element, stores two, and uses
/// no local memory. Its global accesses are coalesced, and at least 4 blocks share 128 rows.
///
/// @param change Device memory holding `height` rows of `width` floats.
/// @param residual Device memory holding as many, which are updated.
/// @param weight Device memory holding `width` floats, which serve every row.
/// @param out Device memory for `height` rows of `width` floats.
/// @param width The length of a row, from 1 to #kLongestRow.
/// @param height The number of rows, at least 1.
/// @param epsilon A small positive number, which saves a row of zeros from a division by 0.
void residual_rmsnorm(const float* change, float* residual, const float* weight, float* out,
                      int width, int height, float epsilon);
