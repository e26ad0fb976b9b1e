/// @file
/// Record a few steps of a simulation once, and replay them many times.
#pragma once

#include <cuda_runtime.h>

/// A rod in which heat spreads, with a thermometer at its left end. All arrays are device memory.
struct Rod {
  float* even;      ///< `n` temperatures: at the start, and after an even number of steps.
  float* odd;       ///< Those after an odd number of steps. It may hold anything at first.
  int n;            ///< At least 1.
  float* readings;  ///< Room for one float for each step.
  int* counter;     ///< One `int` for your own use. It may hold anything at first.
};

/// Queues `steps` steps in `stream`. In a step, each cell becomes
/// `(left + 2 * itself + right) / 4`, where a cell at an end stands in for its missing neighbour.
/// After step `s`, counting from 0, `readings[s]` is set to the new temperature of cell 0.
///
/// For full marks, a run of 200 steps or more replays a graph, which is instantiated once. However
/// many steps there are, at most 100 launches are captured, added as nodes or made directly. The
/// grid that spreads the heat grows with `n`. The function destroys its graphs, never makes the
/// host wait, and puts nothing in the default stream.
///
/// @param rod The arrays.
/// @param steps 0 or more.
/// @param stream A stream other than the default one.
void queue_steps(Rod rod, int steps, cudaStream_t stream);
