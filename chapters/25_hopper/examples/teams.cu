// needs: sm_90a
// A cluster, a warp group, and a producer with its consumer; and the answers to two questions.
#include <cooperative_groups.h>
#include <cuda_bf16.h>

#include <cstdio>

#include "../exercises/warp_groups.hpp"

namespace cg = cooperative_groups;

// [cluster]
__global__ void greet_next_door() {
  __shared__ int house_number;
  const cg::cluster_group street = cg::this_cluster();
  house_number = 10 * blockIdx.x;
  street.sync();  // All its blocks have started, and have put up their numbers.

  const int next_door = (street.block_rank() + 1) % street.num_blocks();
  const int* theirs = street.map_shared_rank(&house_number, next_door);
  printf("block %u has rank %u, and sees %d\n", blockIdx.x, street.block_rank(), *theirs);
  street.sync();  // Nobody is still looking.
}
// [cluster]

static void launch_streets() {
  // [launch]
  cudaLaunchAttribute size = {};
  size.id = cudaLaunchAttributeClusterDimension;
  size.val.clusterDim = {3, 1, 1};
  cudaLaunchConfig_t launch = {};
  launch.gridDim = 6;  // In blocks, and a whole number of clusters.
  launch.blockDim = 1;
  launch.attrs = &size;
  launch.numAttrs = 1;
  CUDA_CHECK(cudaLaunchKernelEx(&launch, greet_next_door));
  // [launch]
}

// [group]
__global__ void label_cells(float4* shown) {
  alignas(1024) __shared__ __nv_bfloat16 a[64][64];
  alignas(1024) __shared__ __nv_bfloat16 bt[128][64];
  const int t = threadIdx.x;
  // Row y of a begins y, 1. Row x of bt begins 1000, x. So their dot product is 1000 y + x.
  for (int k = 0; k < 16; ++k) {
    const int swizzled = k ^ (t % 8 * 8);
    if (t < 64) a[t][swizzled] = __int2bfloat16_rn(k == 0 ? t : k == 1 ? 1 : 0);
    bt[t][swizzled] = __int2bfloat16_rn(k == 0 ? 1000 : k == 1 ? t : 0);
  }
  fence_for_async();
  __syncthreads();

  float sums[16][4] = {};
  begin_products();
  start_product(sums, describe(&a[0][0]), describe(&bt[0][0]));
  commit_products();
  wait_for_products<0>(sums);
  if (t == 101) *shown = make_float4(sums[2][0], sums[2][1], sums[2][2], sums[2][3]);
}
// [group]

static void show_labels() {
  float4* shown = nullptr;
  CUDA_CHECK(cudaMallocManaged(&shown, sizeof(float4)));
  label_cells<<<1, 128>>>(shown);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("%g %g %g %g\n", shown->x, shown->y, shown->z, shown->w);
  CUDA_CHECK(cudaFree(shown));
}

// [kitchen]
__global__ void kitchen(int dishes) {
  constexpr int kPlates = 2;
  __shared__ int plates[kPlates];
  __shared__ Mbarrier full[kPlates];
  __shared__ Mbarrier empty[kPlates];
  if (threadIdx.x < kPlates) {
    full[threadIdx.x].init(1);
    empty[threadIdx.x].init(1);
  }
  __syncthreads();  // The last time that the two warps meet.

  if (threadIdx.x == 0) {
    for (int round = 0; round < dishes; ++round) {
      empty[round % kPlates].wait(round / kPlates - 1);
      plates[round % kPlates] = round * round;
      printf("cook fills plate %d\n", round % kPlates);
      full[round % kPlates].arrive();
    }
  } else if (threadIdx.x == 32) {
    for (int round = 0; round < dishes; ++round) {
      full[round % kPlates].wait(round / kPlates);
      printf("%24s %d\n", "guest eats", plates[round % kPlates]);
      empty[round % kPlates].arrive();
    }
  }
}
// [kitchen]

static void next_section(int number) {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("[%d]\n", number);
}

int main() {
  next_section(1);
  launch_streets();
  next_section(2);
  show_labels();
  next_section(3);
  kitchen<<<1, 64>>>(5);

  next_section(4);
  constexpr int kStages = 4;
  const int round = 2 * 5;
  std::printf("round %d: stage %d, phase %d\n", round, round % kStages, round / kStages);
  std::printf("[5]\n");
  cudaDeviceProp card{};
  CUDA_CHECK(cudaGetDeviceProperties(&card, 0));
  const size_t stage = (128 + 256) * 64 * sizeof(__nv_bfloat16);
  std::printf("%zu KiB a stage, %zu KiB a block: %zu stages\n", stage / 1024,
              card.sharedMemPerBlockOptin / 1024, card.sharedMemPerBlockOptin / stage);
}
