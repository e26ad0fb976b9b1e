// For each of n particles, count the others with dx * dx + dy * dy < 1, and store the counts in
// `neighbours`, in the order of `positions`. Each coordinate is at least 0 and less than `side`.
// n is from 0 to 2^26. Any number of particles may crowd together, even on one spot.
//
// `scratch` has room for 5 * n + 3 * (side + 2) * (side + 2) + 4096 ints, to use as you like. It
// may hold anything at the start. All pointers are to device memory.
//
// For full marks the work is linear in the particles: four times as many, on four times the area,
// take at most five times the instructions. Then try ./course demo particle_binning.
#include "particle_binning.hpp"

#include <course/check.hpp>

// TODO: Write the kernels.

void count_neighbours(const float2* positions, int n, int side, int* neighbours, int* scratch) {
  // TODO: Make a list of the particles in each cell of the world.
  // TODO: Hold each particle against those that could be near it.
  CUDA_CHECK(cudaGetLastError());
}
