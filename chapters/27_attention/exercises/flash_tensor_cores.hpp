/// @file
/// Attention in half precision, with both of its products on tensor cores.
#pragma once

// needs: sm_80

#include <cuda_fp16.h>

#include "head_sizes.hpp"

/// Attention as in flash_forward(), with no mask. Rows have `kWideHeadSize` halves, which is 128,
/// and a score is a dot product divided by the square root of 128.
///
/// Keep scores and sums in `float`. The weights may be rounded to `half` for the second product.
/// Scores may be hundreds above or below 0. All arrays are aligned to 16 bytes. The function need
/// not wait for the kernel.
///
/// For full marks tensor cores do both products, and it stores at most twice the bytes of `out` to
/// global memory, so no scores. Bank conflicts cause at most a tenth of its shared wavefronts.
///
/// @param queries Device memory holding `heads` matrices in turn, each of `length` rows.
/// @param keys The same.
/// @param values The same.
/// @param out Device memory for as many halves. It may hold anything at the start.
/// @param heads From 1 to 65535. A batch of several texts is just more heads.
/// @param length From 1 to 1048576.
void flash_tensor_cores(const half* queries, const half* keys, const half* values, half* out,
                        int heads, int length);
