/// @file
/// March through a volume, with one layer in a tile and its two neighbours in registers.
#pragma once

/// The weights of a cell and of its six neighbours.
struct Star {
  float centre;  ///< Of the cell at `(x, y, z)`.
  float left;    ///< At `x - 1`.
  float right;   ///< At `x + 1`.
  float above;   ///< At `y - 1`.
  float below;   ///< At `y + 1`.
  float behind;  ///< At `z - 1`.
  float ahead;   ///< At `z + 1`.
};

/// Stores in each cell of `out` the weighted sum of that cell of `in` and its six neighbours. Cells
/// outside the volume count as 0. The cell `(x, y, z)` is element `(z * height + y) * width + x`.
///
/// It need not wait for its kernel. For full marks:
///
/// - On a volume of 128 x 32 x 32, it loads at most 1.5 times the bytes of `in` from global memory.
///   Its stores touch at most 1.5 times the sectors of `out`, and it uses no atomics.
/// - There it makes at most 6 requests to load from shared memory for every 32 cells. So the
///   neighbours behind and ahead have to come from registers.
/// - At least 3 blocks share a volume of 8 x 4 x 400, so no block marches much over 128 layers.
///
/// @param in Device memory holding the volume.
/// @param out Other device memory, for a volume of that size.
/// @param width From 1 to 16384, like the other two sides. There are at most 2^28 cells.
/// @param height The number of rows in a layer.
/// @param depth The number of layers.
/// @param star The weights.
void stencil_3d(const float* in, float* out, int width, int height, int depth, Star star);
