/// @file
/// Share a simulation among several cards, and hide the copies between them.
#pragma once

#include <cuda_runtime.h>

#include <vector>

/// Some rows of a plate, on one card. Each array has `rows + 2` rows: the strip's own are 1 to
/// `rows`, and rows 0 and `rows + 1` are its halos.
struct Strip {
  int device;                ///< The card that has its arrays and streams.
  int rows;                  ///< At least 2.
  float* now;                ///< The temperatures before the step.
  float* next;               ///< Room for those after it.
  cudaStream_t main_stream;  ///< A stream of its own, other than the default one.
  cudaStream_t side_stream;  ///< Another.
};

/// Queues one step of a plate: each cell in the strips' own rows of `next` becomes the mean of its
/// four neighbours in `now`. A cell in the first or last column stands in for its missing
/// neighbour.
///
/// The first strip's top halo and the last strip's bottom halo are the plate's border, and must not
/// change. The other halos may hold anything: fill those of `now` with the neighbouring strips'
/// rows. Use `cudaMemcpyPeerAsync` or `cudaMemcpyAsync`, since a kernel may be unable to reach
/// another card.
///
/// A strip's `now` is ready once the work already in its `main_stream` is done. Work that is put
/// there afterwards must find its `next` complete. The caller may exchange `now` and `next`, and
/// queue another step at once. The function never makes the host wait, puts nothing in a default
/// stream, destroys its events, and leaves the current device as it found it.
///
/// For full marks, only the halos are copied, and each cell is computed once. In a tall strip, the
/// launch with the most threads is in one of the strip's streams, and is free to run at the same
/// time as every copy of the step. Its grid grows with the strip.
///
/// @param strips One or more, from the top down. Several may be on the same card.
/// @param width The floats in a row, from 1 to 2^20.
void queue_step(const std::vector<Strip>& strips, int width);
