/// @file
/// Multiply two matrices, with the lanes of each warp arranged to share what they load.
#pragma once

/// The matrix product `c = a b`.
///
/// All three are stored row by row at addresses that are multiples of 16. Each side is from 1 to
/// 16384, and `width` and `depth` are multiples of 4. The function need not wait for the kernel.
///
/// For full marks its loads from shared memory take at most one wavefront for every 7 of a warp's
/// multiply-add instructions. It loads no more from global memory than tiles of 64 x 64 would, the
/// sums stay out of local memory, and at least 3 blocks share 768 rows. These are counted on sides
/// that tiles of 64, 128 or 256 divide.
///
/// @param a Device memory holding `height` rows of `depth` floats.
/// @param b Device memory holding `depth` rows of `width` floats.
/// @param c Device memory for `height` rows of `width` floats. It may hold anything at the start.
/// @param width The number of columns of `b` and `c`.
/// @param height The number of rows of `a` and `c`.
/// @param depth The number of terms in each dot product.
void gemm_warp_tiles(const float* a, const float* b, float* c, int width, int height, int depth);
