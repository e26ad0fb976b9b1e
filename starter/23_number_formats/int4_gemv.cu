// Set y[r] to the sum, over all columns c, of code(r, c) * scale(r, c / 32) * x[c] * x_scale.
// Each row has columns / 8 words in matrix.words, and columns / 32 halves in matrix.scales. A code
// is from -8 to 7, in two's complement. A word has the codes of 8 neighbouring columns:
//
//     bits     31-28  27-24  23-20  19-16  15-12  11-8  7-4  3-0
//     column     7      3      6      2      5      1    4    0
//
// `columns` is a multiple of 32. The words and x start at multiples of 16 bytes.
// For full marks, with 64 rows of 2048, at most 2 bytes are loaded for each weight, x and the
// scales included, in at most one sector for every 10 weights. At least 8 blocks share the loads.
#include "int4_gemv.hpp"

#include <course/check.hpp>

// TODO: Write a kernel in which several threads share a row, and unpack its words in registers.

void int4_gemv(PackedMatrix matrix, const signed char* x, float x_scale, float* y) {
  // TODO: Launch it.
  CUDA_CHECK(cudaGetLastError());
}
