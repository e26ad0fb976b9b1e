/// @file
/// Allocate and free in the order of a stream, from a pool that keeps its memory.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

/// Creates a pool of memory on `device`. When the host waits, it may keep up to `kept_bytes` for
/// later allocations. The caller destroys it.
cudaMemPool_t make_pool(int device, std::size_t kept_bytes);

/// Queues four launches, which sharpen a signal. The first three are in `blur_stream`. Each blurs
/// the result of the one before, starting from `in`: an element becomes
/// `(left + 2 * itself + right) / 4`, and one at an end stands in for its missing neighbour. The
/// fourth is in `out_stream`, and sets `out[i] = 2 * in[i] - blurred[i]`.
///
/// The blurred signals are in memory from `pool`. For full marks, no more than `2 * n` floats of it
/// are in use at a time. The function frees all that it allocates, destroys its events, never makes
/// the host wait, and puts nothing in the default stream.
///
/// @param in Device memory holding `n` floats.
/// @param out Device memory for `n` floats.
/// @param n At least 1. Each grid grows with it.
/// @param pool A pool on the current device.
/// @param blur_stream A stream other than the default one.
/// @param out_stream Another.
void queue_sharpen(const float* in, float* out, int n, cudaMemPool_t pool, cudaStream_t blur_stream,
                   cudaStream_t out_stream);
