#include "cluster_histogram.hpp"

#include <cooperative_groups.h>

#include <algorithm>
#include <course/check.hpp>

namespace cg = cooperative_groups;

constexpr int kPart = 1 << 15;  // The bins of one block, in 128 KiB.
// Only one such block fits on a multiprocessor, so it needs many loads in flight.
constexpr int kThreads = 1024;
constexpr int kAtOnce = 8;

__global__ void count(const int* __restrict__ values, int n, unsigned* counts, int bins) {
  extern __shared__ unsigned part[];
  const cg::cluster_group cluster = cg::this_cluster();
  const int first_bin = cluster.block_rank() * kPart;
  const int own_bins = min(kPart, bins - first_bin);

  for (int i = threadIdx.x; i < own_bins; i += kThreads) part[i] = 0;
  cluster.sync();  // Every block has started, and its part is clear.

  const int stride = gridDim.x * kThreads;
  for (int i = blockIdx.x * kThreads + threadIdx.x; i < n; i += kAtOnce * stride) {
    int loaded[kAtOnce];
#pragma unroll
    for (int j = 0; j < kAtOnce; ++j) loaded[j] = i + j * stride < n ? values[i + j * stride] : -1;
#pragma unroll
    for (const int value : loaded) {
      if (value >= 0) atomicAdd(cluster.map_shared_rank(part, value / kPart) + value % kPart, 1);
    }
  }
  cluster.sync();  // Every part is complete, and nobody will visit this block again.

  for (int i = threadIdx.x; i < own_bins; i += kThreads) {
    if (part[i] != 0) atomicAdd(&counts[first_bin + i], part[i]);
  }
}

void cluster_histogram(const int* values, int n, unsigned* counts, int bins) {
  CUDA_CHECK(cudaMemsetAsync(counts, 0, bins * sizeof(unsigned)));
  int device = 0;
  int multiprocessors = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));

  const int blocks_in_cluster = (bins + kPart - 1) / kPart;
  // A cluster must count several values for each bin that it clears and merges.
  const int worthwhile = n / (4 * std::max(bins, 4 * kThreads)) + 1;
  const int clusters = std::min(worthwhile, multiprocessors / blocks_in_cluster);

  cudaLaunchAttribute size = {};
  size.id = cudaLaunchAttributeClusterDimension;
  size.val.clusterDim = {static_cast<unsigned>(blocks_in_cluster), 1, 1};
  cudaLaunchConfig_t launch = {};
  launch.gridDim = clusters * blocks_in_cluster;
  launch.blockDim = kThreads;
  launch.dynamicSmemBytes = std::min(bins, kPart) * sizeof(unsigned);
  launch.attrs = &size;
  launch.numAttrs = 1;
  CUDA_CHECK(cudaFuncSetAttribute(count, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  kPart * sizeof(unsigned)));
  CUDA_CHECK(cudaLaunchKernelEx(&launch, count, values, n, counts, bins));
}
