/// @file
/// Turn floats into bytes, with a scale for each row.
#pragma once

/// Quantises each row of a matrix. Call the greatest magnitude in a row its `peak`. Then:
///
/// - the row's scale is `peak / 127`;
/// - the code of a value is `value * (127 / peak)`, rounded to the nearest whole number, and from
///   exactly half way to the even one;
/// - in a row of zeros, the scale and all the codes are 0.
///
/// Those operations are on floats, in that order, and the results must match bit for bit. The
/// function frees any memory that it allocates, and need not wait for its kernels.
///
/// For full marks, with 64 rows of 1024, the accesses are coalesced, at least 8 blocks share them,
/// and at most 13 bytes are loaded from global memory for each value. That leaves room to read the
/// matrix twice.
///
/// @param in Device memory holding the matrix, row by row. Each value is 0, or has a magnitude from
///           2^-100 to 2^100. It starts at a multiple of 16 bytes.
/// @param codes Device memory for a code for each value. It starts at a multiple of 16 bytes.
/// @param scales Device memory for `rows` floats.
/// @param rows From 1 to 2^20.
/// @param columns A multiple of 4, from 4 to 2^20.
void quantise_rows(const float* in, signed char* codes, float* scales, int rows, int columns);
