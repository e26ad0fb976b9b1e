/// @file
/// Transpose a matrix, and leave all use of global memory to the copy engine.
// needs: sm_90
#pragma once

/// Stores the transpose of `in` in `out`: `out[x * height + y] = in[y * width + x]`.
///
/// Both start at multiples of 16 bytes. Each side is a multiple of 4, from 4 to 16384. The function
/// need not wait for the kernel. `bulk_copies.hpp` has the instructions.
///
/// For full marks no thread loads or stores global memory itself. Tensor copies do that, in boxes
/// of at least 256 floats. Shared memory has no bank conflicts, and at least 8 blocks share a
/// matrix of 512 x 128.
///
/// @param in Device memory holding `height` rows of `width` floats.
/// @param out Device memory for `width` rows of `height` floats.
/// @param width The number of columns of `in`.
/// @param height The number of rows of `in`.
void bulk_tensor_copy(const float* in, float* out, int width, int height);
