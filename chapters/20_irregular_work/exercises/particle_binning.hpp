/// @file
/// Find each particle's neighbours without looking at all the others.
#pragma once

#include <cuda_runtime.h>

/// The ints of scratch memory that count_neighbours() is given.
constexpr int binning_scratch_size(int n, int side) {
  return 5 * n + 3 * (side + 2) * (side + 2) + 4096;
}

/// Counts, for each particle, the others whose distance from it is less than 1: those for which
/// `dx * dx + dy * dy < 1`.
///
/// Particles may lie on top of each other, and any number may crowd together. The edges of the
/// world do not wrap round. The function need not wait for its kernels.
///
/// For full marks the work is linear in the particles. With 512 of them spread over 16 x 16,
/// threads run at most 5000 instructions for each, as written. Four times the particles on four
/// times the area take at most five times as many.
///
/// `./course demo particle_binning` colours a galaxy's stars by their counts.
///
/// @param positions Device memory holding `n` positions. Each coordinate is at least 0, and less
///   than `side`.
/// @param n The number of particles, from 0 to 2^26.
/// @param side The width and height of the world, from 1 to 4096.
/// @param neighbours Device memory for `n` counts, in the order of `positions`.
/// @param scratch Device memory for `binning_scratch_size(n, side)` ints, to use as you like. Its
///   address is a multiple of 16, and it may hold anything at the start.
void count_neighbours(const float2* positions, int n, int side, int* neighbours, int* scratch);
