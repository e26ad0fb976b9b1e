// No swizzle: one warp walks along the tile's diagonals, so its lanes never share a bank.
#include "bulk_tensor_copy.hpp"

#include "bulk_copies.hpp"

struct Maps {
  CUtensorMap source;
  CUtensorMap target;
};

__global__ void by_diagonals(const __grid_constant__ Maps maps) {
  alignas(128) __shared__ float tiles[2][32 * 32];
  __shared__ Mbarrier ready;
  const int lane = threadIdx.x;
  if (lane == 0) ready.init(32);
  __syncwarp();
  if (lane == 0) {
    ready.arrive_and_expect(4096);
    load_box(tiles[0], maps.source, 32 * blockIdx.y, 32 * blockIdx.x, ready);
  } else {
    ready.arrive();
  }
  __syncwarp();
  ready.wait(0);
  for (int step = 0; step < 32; ++step) {
    const int other = (lane + step) % 32;
    tiles[1][32 * other + lane] = tiles[0][32 * lane + other];
  }
  fence_for_async();
  __syncwarp();
  if (lane != 0) return;
  store_box(maps.target, 32 * blockIdx.x, 32 * blockIdx.y, tiles[1]);
  wait_for_stores<0>();
}

void bulk_tensor_copy(const float* in, float* out, int width, int height) {
  const auto type = CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  const auto plain = CU_TENSOR_MAP_SWIZZLE_NONE;
  const Maps maps{make_tensor_map(type, in, width, height, 4 * width, 32, 32, plain),
                  make_tensor_map(type, out, height, width, 4 * height, 32, 32, plain)};
  by_diagonals<<<dim3((height + 31) / 32, (width + 31) / 32), 32>>>(maps);
}
