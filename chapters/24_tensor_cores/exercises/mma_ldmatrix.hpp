/// @file
/// Multiply two matrices of halves with the tensor cores' own instructions.
// needs: sm_80
#pragma once

#include <cuda_fp16.h>

/// The matrix product of wmma_gemm(), with the same matrices, sizes and rounding. `ampere.hpp` has
/// the instructions.
///
/// For full marks:
///
/// - The tensor cores make all the multiply-adds, and the sums stay out of local memory.
/// - There are at most 3 shared load requests for every 4 products of 16 x 8 x 16. Warp tiles of
///   32 x 32 need 2, with `ldmatrix`.
/// - Shared memory has no bank conflicts.
/// - Asynchronous copies do all the loading, and load no more than tiles of 64 x 64 would. With a
///   depth of 512, at least half of their bytes travel while the block works on other strips.
/// - At least 3 blocks share 768 rows.
///
/// @param a Device memory holding `height` rows of `depth` halves.
/// @param b Device memory holding `depth` rows of `width` halves.
/// @param c Device memory for `height` rows of `width` halves. It may hold anything at the start.
/// @param width The number of columns of `b` and `c`.
/// @param height The number of rows of `a` and `c`.
/// @param depth The number of terms in each dot product.
void mma_ldmatrix(const half* a, const half* b, half* c, int width, int height, int depth);
