// needs: sm_90
// expect: use-after-free
// A block reads its neighbour's shared memory, and nothing keeps the neighbour from finishing.
#include <cooperative_groups.h>

#include <cstdio>

__global__ void __cluster_dims__(2, 1, 1) greet_next_door() {
  __shared__ int house_number;
  const auto street = cooperative_groups::this_cluster();
  house_number = 10 * blockIdx.x;
  street.sync();
  if (street.block_rank() == 0) printf("%d\n", *street.map_shared_rank(&house_number, 1));
}

int main() {
  greet_next_door<<<2, 1>>>();
  cudaDeviceSynchronize();
}
