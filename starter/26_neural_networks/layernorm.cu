// For each of `height` rows of `width` floats:
//
//   out[x] = (in[x] - mean) / sqrt(variance + epsilon) * weight[x] + bias[x]
//
// The variance is the mean of (in[x] - mean) squared. A row's mean may be thousands of times its
// spread. For full marks, load each element at most twice, with coalesced accesses. A row may be
// too long for shared memory.
#include "layernorm.hpp"

#include <course/check.hpp>

// Of some elements: how many, their mean, and the sum of their squared distances from it.
struct Summary {
  float count;
  float mean;
  float squares;
};

__device__ Summary merge(Summary a, Summary b) {
  // TODO: Return the summary of a's elements and b's together. Either may have none.
  return a;
}

__global__ void normalise_rows(const float* in, const float* weight, const float* bias, float* out,
                               int width, float epsilon) {
  // TODO: In one pass, find the row's mean and variance.
  // TODO: In a second pass, store the results.
}

void layernorm(const float* in, const float* weight, const float* bias, float* out, int width,
               int height, float epsilon) {
  // TODO: Launch `normalise_rows`.
  CUDA_CHECK(cudaGetLastError());
}
