/// @file
/// Give every card the sum of all the cards' arrays, with every link equally busy.
#pragma once

#include <cuda_runtime.h>

#include <vector>

/// One member of a ring.
struct Member {
  int device;           ///< The card that has its arrays and its stream.
  float* values;        ///< Its `n` floats.
  float* inbox;         ///< Room for `n` more, for your own use. It may hold anything.
  cudaStream_t stream;  ///< A stream of its own, other than the default one.
};

/// Queues work that replaces each member's `values[i]` with the sum of all the members'
/// `values[i]`.
///
/// A member passes data only to the next one, and the last to the first. Use `cudaMemcpyPeerAsync`
/// or `cudaMemcpyAsync` between the given arrays, since a kernel may be unable to reach another
/// card. Kernels do the adding, and their grids grow with `n`.
///
/// A member's values are ready once the work already in its stream is done. Work that is put there
/// afterwards must find the sums, and may overwrite them. The function never makes the host wait,
/// puts nothing in a default stream, destroys its events, and leaves the current device as it found
/// it.
///
/// With `p` members, call `n / p` floats, rounded up, a chunk. For full marks, no member sends more
/// than `2 * (p - 1)` chunks. And the members send at the same time: no chain of copies, of which
/// each must wait for the one before, moves more than that either.
///
/// @param ring From 1 to 64 members. Several may be on the same card.
/// @param n From 1 to 2^28. It may be less than the number of members.
void queue_allreduce(const std::vector<Member>& ring, int n);
