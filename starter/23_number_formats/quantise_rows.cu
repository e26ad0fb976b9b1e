// Quantise each row of a row-major matrix. With `peak` as the greatest magnitude in the row:
//     scales[row] = peak / 127
//     code        = value * (127 / peak), rounded to the nearest whole number, ties to the even one
// In a row of zeros, the scale and the codes are 0. Compute in floats, in that order: the results
// must match bit for bit. `columns` is a multiple of 4, and the arrays start at multiples of 16
// bytes. For full marks, with 64 rows of 1024, the accesses are coalesced, at least 8 blocks share
// them, and at most 13 bytes are loaded for each value. That leaves room to read the matrix twice.
#include "quantise_rows.hpp"

#include <course/check.hpp>

// TODO: Write a kernel in which several threads share a row, find its peak, and make its codes.

void quantise_rows(const float* in, signed char* codes, float* scales, int rows, int columns) {
  // TODO: Launch it.
  CUDA_CHECK(cudaGetLastError());
}
