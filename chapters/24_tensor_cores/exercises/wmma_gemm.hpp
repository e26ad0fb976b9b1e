/// @file
/// Multiply two matrices of halves on the tensor cores.
#pragma once

#include <cuda_fp16.h>

/// The matrix product `c = a b`. Sums are kept as floats, and rounded to the nearest half at the
/// end.
///
/// All three are stored row by row at addresses that are multiples of 16. Each side is from 1 to
/// 16384, and `width` and `depth` are multiples of 8. The function need not wait for the kernel.
///
/// For full marks the tensor cores make all the multiply-adds. It loads no more from global memory
/// than tiles of 64 x 64 would, and at least 3 blocks share 768 rows.
///
/// @param a Device memory holding `height` rows of `depth` halves.
/// @param b Device memory holding `depth` rows of `width` halves.
/// @param c Device memory for `height` rows of `width` halves. It may hold anything at the start.
/// @param width The number of columns of `b` and `c`.
/// @param height The number of rows of `a` and `c`.
/// @param depth The number of terms in each dot product.
void wmma_gemm(const half* a, const half* b, half* c, int width, int height, int depth);
