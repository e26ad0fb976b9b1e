/// @file
/// Multiply a vector by a matrix whose weights have four bits each.
#pragma once

#include <cuda_fp16.h>

/// A matrix, row by row, in device memory. A weight is its code times the scale of its group.
///
/// A code is from -8 to 7, in two's complement. A word has the codes of 8 neighbouring columns. Its
/// byte `j`, counting from the lowest, has column `j` of those in its low four bits, and column
/// `j + 4` in its high four.
struct PackedMatrix {
  const unsigned* words;  ///< `columns / 8` for each row. It starts at a multiple of 16 bytes.
  const half* scales;     ///< `columns / 32` for each row: one for 32 neighbouring columns.
  int rows;               ///< From 1 to 2^20.
  int columns;            ///< A multiple of 32, from 32 to 2^20.
};

/// Sets `y[r]` to the sum, over all columns `c`, of `weight(r, c) * x[c] * x_scale`. Add in
/// integers or floats, in any order. The function frees any memory that it allocates, and need not
/// wait for its kernels.
///
/// For full marks, with 64 rows of 2048, global loads come to at most 2 bytes for each weight,
/// those of `x` and the scales included. They touch at most one sector for every 10 weights. At
/// least 8 blocks share them.
///
/// @param matrix The weights.
/// @param x Device memory holding `columns` codes. It starts at a multiple of 16 bytes.
/// @param x_scale The scale of all those codes.
/// @param y Device memory for `rows` floats.
void int4_gemv(PackedMatrix matrix, const signed char* x, float x_scale, float* y);
