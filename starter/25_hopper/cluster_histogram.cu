// counts[v] becomes the number of values that equal v. There are up to 2^18 bins, which is more
// than fit in a block's shared memory, and n may be 0. For full marks:
//   - load each value once, and count it by an atomic in the shared memory of the cluster;
//   - launch one cluster if there are fewer values than bins, and more when there are many more.
#include "cluster_histogram.hpp"

#include <cooperative_groups.h>

#include <course/check.hpp>

namespace cg = cooperative_groups;

constexpr int kPart = 1 << 15;  // A block can hold so many bins, and a cluster can have 8 blocks.

__global__ void count(const int* values, int n, unsigned* counts, int bins) {
  // TODO: Clear this block's part of the cluster's bins.
  // TODO: Count each of this thread's values, in whichever block has its bin.
  // TODO: Add this block's part to `counts`.
}

void cluster_histogram(const int* values, int n, unsigned* counts, int bins) {
  const int blocks_in_cluster = (bins + kPart - 1) / kPart;
  // TODO: Clear `counts`, and launch `count` in clusters of that size.
  CUDA_CHECK(cudaGetLastError());
}
