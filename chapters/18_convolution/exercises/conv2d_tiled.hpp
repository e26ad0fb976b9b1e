/// @file
/// Filter an image from a tile with a halo, with several pixels for each thread.
#pragma once

/// How far the filter reaches from its centre, in each of the four directions.
constexpr int kFilterRadius = 3;

/// The number of rows, and of columns, in the filter.
constexpr int kFilterSide = 2 * kFilterRadius + 1;

/// The weights of a window. A kernel that takes this by value finds it in constant memory.
struct Filter {
  float weights[kFilterSide][kFilterSide];  ///< By row, and then by column.
};

/// Filters an image. The pixel `(x, y)` of `out` is the sum, over every `dx` and `dy` from 0 to 6,
/// of `filter.weights[dy][dx]` times the pixel `(x + dx - 3, y + dy - 3)` of `in`. Pixels outside
/// the image count as 0. The terms may be added in any order.
///
/// It need not wait for its kernel. For full marks, on an image of 256 x 192:
///
/// - At least 5 blocks share the work, with no atomics. They load at most twice the bytes of `in`
///   from global memory, and their stores touch at most 1.5 times the sectors of `out`.
/// - Loads from shared memory take at most 24 wavefronts for every 32 pixels, where one pixel for
///   each thread takes 49. The sums stay in registers, not in local memory.
///
/// Most of the speed comes from the second rule. The lesson has the times, with and without a tile.
///
/// @param in Device memory holding the image row by row, at a multiple of 16 bytes.
/// @param out Other device memory for an image of that size, at a multiple of 16 bytes.
/// @param width From 1 to 16384.
/// @param height From 1 to 16384.
/// @param filter In host memory.
void conv2d_tiled(const float* in, float* out, int width, int height, const Filter& filter);
