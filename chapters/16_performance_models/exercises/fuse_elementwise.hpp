/// @file
/// Fuse the three kernels of a training step, so that each byte travels once.
#pragma once

/// The settings of a step.
struct Settings {
  float decay;     ///< How strongly a weight is drawn towards 0.
  float momentum;  ///< The share of its velocity that it keeps.
  float rate;      ///< The length of the step.
};

/// Moves each of `n` weights one step downhill:
///
///     pull          = gradients[i] + s.decay * weights[i]
///     velocities[i] = s.momentum * velocities[i] + pull
///     weights[i]    = weights[i] - s.rate * velocities[i]
///
/// The starter's results are right already, and must stay so. For full marks there is one launch
/// and no allocation. It loads each element of the three arrays once, and stores each weight and
/// velocity once. The accesses are coalesced, and at least 16 blocks share 200,000 weights. The
/// function need not wait for the kernel.
///
/// The arrays are in device memory, do not overlap, and start at multiples of 16 bytes. `n` is from
/// 0 to 2^30.
void descend(float* weights, float* velocities, const float* gradients, int n, Settings s);
