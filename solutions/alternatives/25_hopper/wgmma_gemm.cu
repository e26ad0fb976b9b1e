// The least that the task asks for: one warp group, and one pair of strips.
#include "wgmma_gemm.hpp"

#include "warp_groups.hpp"

__global__ void one_group(const __grid_constant__ CUtensorMap a,
                          const __grid_constant__ CUtensorMap bt, __nv_bfloat16* c, int width,
                          int height, int depth) {
  alignas(1024) __shared__ __nv_bfloat16 a_strip[64][64];
  alignas(1024) __shared__ __nv_bfloat16 bt_strip[128][64];
  __shared__ Mbarrier here;
  const int t = threadIdx.x, top = 64 * blockIdx.x, left = 128 * blockIdx.y;
  if (t == 0) here.init(1);
  float sums[16][4] = {};
  for (int start = 0; start < depth; start += 64) {
    __syncthreads();
    if (t == 0) {
      here.arrive_and_expect(sizeof(a_strip) + sizeof(bt_strip));
      load_box(a_strip, a, start, top, here);
      load_box(bt_strip, bt, start, left, here);
    }
    here.wait(start / 64);
    begin_products();
    for (int k = 0; k < 64; k += 16) {
      start_product(sums, describe(&a_strip[0][k]), describe(&bt_strip[0][k]));
    }
    commit_products();
    wait_for_products<0>(sums);
  }
#pragma unroll
  for (int i = 0; i < 64; ++i) {
    const int y = top + t / 32 * 16 + t % 32 / 4 + i / 2 % 2 * 8;
    const int x = left + i / 4 * 8 + t % 4 * 2 + i % 2;
    if (y < height && x < width) c[y * width + x] = __float2bfloat16(sums[i / 4][i % 4]);
  }
}

void wgmma_gemm(const __nv_bfloat16* a, const __nv_bfloat16* bt, __nv_bfloat16* c, int width,
                int height, int depth) {
  const auto type = CU_TENSOR_MAP_DATA_TYPE_BFLOAT16;
  const auto swizzle = CU_TENSOR_MAP_SWIZZLE_128B;
  one_group<<<dim3((height + 63) / 64, (width + 127) / 128), 128>>>(
      make_tensor_map(type, a, depth, height, 2 * depth, 64, 64, swizzle),
      make_tensor_map(type, bt, depth, width, 2 * depth, 64, 128, swizzle), c, width, height,
      depth);
}
