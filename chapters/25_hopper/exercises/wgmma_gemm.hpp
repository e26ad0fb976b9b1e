/// @file
/// Multiply two matrices with the copy engine and with warp groups.
// needs: sm_90a
#pragma once

#include <cuda_bf16.h>

/// The matrix product `c = a b`, given the transpose of `b`: the cell in column `x` of row `y` is
/// the dot product of row `y` of `a` and row `x` of `bt`. Sums are kept as floats, and rounded to
/// the nearest bfloat16 at the end.
///
/// All three matrices start at multiples of 16 bytes. Each side is from 1 to 16384, and `width` and
/// `depth` are multiples of 8. The function need not wait for the kernel. `bulk_copies.hpp` and
/// `warp_groups.hpp` have the instructions.
///
/// For full marks `wgmma` makes all the multiply-adds, on at least 64 columns at a time, and no
/// thread loads global memory itself. The copies fetch no more than tiles of 64 x 128 would, the
/// sums stay out of local memory, and at least 2 blocks share 512 rows.
///
/// @param a Device memory holding `height` rows of `depth` numbers.
/// @param bt Device memory holding `width` rows of `depth` numbers.
/// @param c Device memory for `height` rows of `width` numbers. It may hold anything at the start.
/// @param width The number of columns of `c`.
/// @param height The number of rows of `c`.
/// @param depth The number of terms in each dot product.
void wgmma_gemm(const __nv_bfloat16* a, const __nv_bfloat16* bt, __nv_bfloat16* c, int width,
                int height, int depth);
