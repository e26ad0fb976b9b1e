// Find the running totals of n floats, starting again at each element whose entry in `heads` is 1.
// n is from 0 to 2^28. One segment's values must not affect another's totals, even by rounding.
//
// `scratch` has room for n / 8 + 4096 floats, to use as you like. All pointers are to device
// memory, and are multiples of 16.
//
// For full marks the work does not depend on the segments' lengths: with 16384 elements, the
// longest chain is at most 400.
#include "segmented_scan.hpp"

#include <course/check.hpp>

// All that later elements need to know about some neighbouring ones.
struct Piece {
  float sum;  // From its last head on; or of all of it, if it has no head.
  int has_head;
};

__device__ Piece join(Piece left, Piece right) {
  // TODO: Describe the piece that is `left` followed by `right`.
  return right;
}

// TODO: Copy what you need from device_scan.cu, and make it scan pieces.

void segmented_scan(const float* in, const unsigned char* heads, float* out, int n,
                    float* scratch) {
  // TODO: Find out what each tile takes over from the tiles before it.
  // TODO: Store the running totals.
  CUDA_CHECK(cudaGetLastError());
}
