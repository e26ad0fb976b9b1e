// No cluster, two stages, and a whole warp group as the producer, in front of the consumers.
#include "specialised_warps.hpp"

#include <algorithm>

#include "warp_groups.hpp"

struct Ring {
  __nv_bfloat16 a[2][128 * 64];
  __nv_bfloat16 bt[2][128 * 64];
  Mbarrier filled[2];
  Mbarrier drained[2];
};

__global__ void __launch_bounds__(384, 1)
    three_groups(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap bt,
                 __nv_bfloat16* c, int width, int height, int depth) {
  extern __shared__ __align__(1024) Ring ring[];
  const int t = static_cast<int>(threadIdx.x) - 128;
  if (t == 0) {
    for (Mbarrier& barrier : ring->filled) barrier.init(1);
    for (Mbarrier& barrier : ring->drained) barrier.init(256);
  }
  __syncthreads();
  if (t < -1) return;

  const int across = (width + 127) / 128;
  int step = 0;
  for (int tile = blockIdx.x; tile / across * 128 < height; tile += gridDim.x) {
    const int left = tile % across * 128, top = tile / across * 128;
    if (t == -1) {
      for (int start = 0; start < depth; start += 64, ++step) {
        const int s = step % 2;
        if (step >= 2) ring->drained[s].wait(step / 2 - 1);
        ring->filled[s].arrive_and_expect(sizeof(ring->a[s]) + sizeof(ring->bt[s]));
        load_box(ring->a[s], a, start, top, ring->filled[s]);
        load_box(ring->bt[s], bt, start, left, ring->filled[s]);
      }
      continue;
    }
    float sums[16][4] = {};
    for (int start = 0; start < depth; start += 64, ++step) {
      const int s = step % 2;
      ring->filled[s].wait(step / 2);
      begin_products();
      for (int k = 0; k < 64; k += 16) {
        start_product(sums, describe(ring->a[s] + t / 128 * 64 * 64 + k),
                      describe(ring->bt[s] + k));
      }
      commit_products();
      wait_for_products<0>(sums);
      ring->drained[s].arrive();
    }
#pragma unroll
    for (int i = 0; i < 64; ++i) {
      const int y = top + t / 32 * 16 + t % 32 / 4 + i / 2 % 2 * 8;
      const int x = left + i / 4 * 8 + t % 4 * 2 + i % 2;
      if (y < height && x < width) c[y * width + x] = __float2bfloat16(sums[i / 4][i % 4]);
    }
  }
}

void specialised_warps(const __nv_bfloat16* a, const __nv_bfloat16* bt, __nv_bfloat16* c, int width,
                       int height, int depth, int multiprocessors) {
  const auto map = [&](const __nv_bfloat16* matrix, int rows) {
    return make_tensor_map(CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, matrix, depth, rows, 2 * depth, 64,
                           128, CU_TENSOR_MAP_SWIZZLE_128B);
  };
  const int tiles = (width + 127) / 128 * ((height + 127) / 128);
  cudaFuncSetAttribute(three_groups, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Ring));
  three_groups<<<std::min(tiles, multiprocessors), 384, sizeof(Ring)>>>(
      map(a, height), map(bt, width), c, width, height, depth);
}
