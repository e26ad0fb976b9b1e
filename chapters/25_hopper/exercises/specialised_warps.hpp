/// @file
/// Multiply two matrices with warps that only fetch and warps that only multiply.
// needs: sm_90a
#pragma once

#include <cuda_bf16.h>

/// The matrix product of wgmma_gemm(), with the same matrices, sizes and rounding.
///
/// For full marks:
///
/// - `wgmma` makes all the multiply-adds, on at least 64 columns at a time, and no thread loads
///   global memory itself.
/// - A block has two warp groups that multiply and at least one more warp that fetches, so it has
///   more than 256 threads. They hand the stages to each other through `Mbarrier`s: the number of
///   `__syncthreads()` does not grow with the depth.
/// - With a depth of 512, at least a third of the fetched bytes travel while the block multiplies.
/// - There is one launch, of at most `multiprocessors` blocks. If there are more tiles than that,
///   at least half as many blocks share them.
///
/// @param a Device memory holding `height` rows of `depth` numbers.
/// @param bt Device memory holding `width` rows of `depth` numbers.
/// @param c Device memory for `height` rows of `width` numbers. It may hold anything at the start.
/// @param width The number of columns of `c`.
/// @param height The number of rows of `c`.
/// @param depth The number of terms in each dot product.
/// @param multiprocessors How many the kernel may occupy; at least 2. To use the whole card, pass
///   its `multiProcessorCount`.
void specialised_warps(const __nv_bfloat16* a, const __nv_bfloat16* bt, __nv_bfloat16* c, int width,
                       int height, int depth, int multiprocessors);
