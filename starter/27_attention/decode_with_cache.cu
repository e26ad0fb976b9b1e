// Each head has one query, and a cache with room for `capacity` keys and as many values. All are
// rows of kWideHeadSize (128) floats. Attend to the first `length` of them; the rest are unwritten.
// A score is a dot product divided by sqrt(128), and may be hundreds above or below 0.
//
// For full marks, let the number of blocks grow with the length, with at most 512 positions for
// each, and read the cache once, with coalesced accesses. For each head, `scratch` has 132 floats
// for every 32 positions or part of them.
#include "decode_with_cache.hpp"

#include <cfloat>
#include <course/check.hpp>

__global__ void attend_to_part(const float* query, const float* keys, const float* values,
                               float* scratch, int length, int capacity) {
  // TODO: Summarise this block's part of one head's cache, and leave the summary in `scratch`.
}

__global__ void merge_parts(const float* scratch, float* out, int parts) {
  // TODO: Merge one head's summaries, and store its result.
}

void decode_with_cache(const float* query, const float* keys, const float* values, float* out,
                       float* scratch, int heads, int length, int capacity) {
  // TODO: Launch the two kernels.
  CUDA_CHECK(cudaGetLastError());
}
