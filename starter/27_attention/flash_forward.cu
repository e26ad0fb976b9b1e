// Each array has `heads` matrices, of `length` rows of kHeadSize (32) floats. In each head:
//
//   score[i][j] = dot(queries[i], keys[j]) / sqrt(32)
//   out[i]      = the sum over j of softmax(score[i])[j] * values[j]
//
// Scores may be hundreds above or below 0. For full marks, store no scores in global memory, and
// let the queries of a block share each tile of keys and values that it loads.
#include "flash_forward.hpp"

#include <cmath>
#include <course/check.hpp>

__global__ void attend(const float* queries, const float* keys, const float* values, float* out,
                       int length) {
  // TODO: Load this thread's query, and start with an empty summary.
  // TODO: Go through the keys one tile at a time. In each round:
  //   - the block copies a tile of keys and a tile of values into shared memory;
  //   - each thread takes those keys into its highest score, its sum and its weighted sums.
  // TODO: Store the finished row, if this thread has a query.
}

void flash_forward(const float* queries, const float* keys, const float* values, float* out,
                   int heads, int length) {
  // TODO: Launch `attend` with a block for each tile of queries in each head.
  CUDA_CHECK(cudaGetLastError());
}
