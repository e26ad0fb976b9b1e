/// @file
/// Multiply two matrices while the next strips are on their way.
// needs: sm_80
#pragma once

/// The matrix product of gemm_warp_tiles(), with the same matrices and sizes. `ampere.hpp` has the
/// instructions.
///
/// For full marks asynchronous copies do all the loading from global memory, and load no more than
/// tiles of 64 x 64 would. With a depth of 128, at least half of their bytes travel while the block
/// works on other strips. The sums stay out of local memory, and at least 3 blocks share 768 rows.
///
/// @param a Device memory holding `height` rows of `depth` floats.
/// @param b Device memory holding `depth` rows of `width` floats.
/// @param c Device memory for `height` rows of `width` floats. It may hold anything at the start.
/// @param width The number of columns of `b` and `c`.
/// @param height The number of rows of `a` and `c`.
/// @param depth The number of terms in each dot product.
void gemm_async_pipeline(const float* a, const float* b, float* c, int width, int height,
                         int depth);
