// `in` has `rows` rows of `width` floats, where width is from 1 to 32 and rows is at least 1. Store
// in `out` each value less the mean of its row.
//
// For full marks each value is loaded once, the global accesses are coalesced, and on average more
// than half of a warp's lanes take part in each of them, whatever the width. The values pass
// between threads in registers, with no shared memory and no atomics.
#include "subwarp_rows.hpp"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <course/check.hpp>

namespace cg = cooperative_groups;

template <int kSize>
__global__ void centre_kernel(const float* in, float* out, int width, int rows) {
  // TODO: Divide the block into groups of kSize threads, and give each group a row.
  // TODO: Let the group find its row's sum, and store the row's results.
}

void centre_rows(const float* in, float* out, int width, int rows) {
  // TODO: Launch the kernel with a size of group that suits the width.
  CUDA_CHECK(cudaGetLastError());
}
