// Always eight blocks to a cluster, which are dealt the bins in turn like cards.
#include "cluster_histogram.hpp"

#include <cooperative_groups.h>

#include <algorithm>

constexpr int kBlocks = 8;

__global__ void __cluster_dims__(kBlocks, 1, 1)
    deal(const int* values, int n, unsigned* counts, int bins) {
  extern __shared__ unsigned hand[];
  auto cluster = cooperative_groups::this_cluster();
  const int first = threadIdx.x * kBlocks + cluster.block_rank();
  const int stride = blockDim.x * kBlocks;
  for (int bin = first; bin < bins; bin += stride) hand[bin / kBlocks] = 0;
  cluster.sync();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const int bin = values[i];
    atomicAdd(cluster.map_shared_rank(&hand[bin / kBlocks], bin % kBlocks), 1);
  }
  cluster.sync();
  for (int bin = first; bin < bins; bin += stride) atomicAdd(counts + bin, hand[bin / kBlocks]);
}

void cluster_histogram(const int* values, int n, unsigned* counts, int bins) {
  cudaMemset(counts, 0, bins * sizeof(unsigned));
  const int bytes = (bins + kBlocks - 1) / kBlocks * sizeof(unsigned);
  cudaFuncSetAttribute(deal, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  const int clusters = std::clamp(n / std::max(8 * bins, 65536), 1, 16);
  deal<<<clusters * kBlocks, 256, bytes>>>(values, n, counts, bins);
}
