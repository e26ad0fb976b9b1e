// The softmax of each row again, with the same huge, tiny and -INFINITY elements.
//
// For full marks, load each element at most twice and store it once, with coalesced accesses. A row
// may be too long for shared memory.
#include "softmax_online.hpp"

#include <cfloat>
#include <cmath>
#include <course/check.hpp>

// Of some elements: their maximum, and the sum of exp(element - maximum).
struct Summary {
  float highest;
  float sum;
};

__device__ Summary merge(Summary a, Summary b) {
  // TODO: Return the summary of a's elements and b's together.
  return a;
}

__global__ void softmax_rows(const float* in, float* out, int width) {
  // TODO: In one pass, summarise this thread's elements of the row.
  // TODO: Merge the threads' summaries, so that each has the whole row's.
  // TODO: In a second pass, store each element's share.
}

void softmax_online(const float* in, float* out, int width, int height) {
  // TODO: Launch `softmax_rows`.
  CUDA_CHECK(cudaGetLastError());
}
