/// @file
/// Take several steps of a simulation for each trip through global memory.
#pragma once

/// Lets heat spread through a plate, and stores in `out` the temperatures after `steps` steps.
///
/// In a step, every cell becomes `(1 - 4 * rate) * cell + rate * (left + right + above + below)`,
/// all from the temperatures before that step. Cells outside the plate are 0 in every step.
///
/// It need not wait for its kernels. For full marks, 12 steps on a plate of 256 x 160 load and
/// store at most 10 times the plate's bytes in global memory, where a launch for each step needs at
/// least 24. At least 5 blocks share a launch, and their stores use at least two thirds of the
/// sectors that they touch. There are no atomics.
///
/// @param in Device memory holding the first temperatures, row by row. It must not be changed.
/// @param out Other device memory, for a plate of that size.
/// @param spare A third plate in device memory, to use as you like.
/// @param width From 1 to 16384.
/// @param height From 1 to 16384.
/// @param steps From 1 to 10000.
/// @param rate From 0 to 0.25.
void temporal_blocking(const float* in, float* out, float* spare, int width, int height, int steps,
                       float rate);
