// Set y[i] = a * x[i] + y[i] for each i below n. Both arrays are in device memory, and start at a
// multiple of 16 bytes. n may be 0, or odd.
// For full marks, with 16385 elements, the accesses are coalesced, and at least 2 blocks share
// them. There are at most 560 global load requests and 280 global store requests, which is about
// half of what single halves take.
#include "half2_axpy.hpp"

#include <course/check.hpp>

// TODO: Write a kernel that loads, computes and stores at least two halves at a time.

void half2_axpy(half a, const half* x, half* y, int n) {
  // TODO: Launch it. Leave no element out, and touch nothing past the end.
  CUDA_CHECK(cudaGetLastError());
}
