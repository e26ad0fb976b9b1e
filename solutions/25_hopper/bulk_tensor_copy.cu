// There is no guard anywhere, because the copy engine knows where both matrices end.
#include "bulk_tensor_copy.hpp"

#include "bulk_copies.hpp"

constexpr int kTile = 32;  // A row of 128 bytes, as the swizzle needs.
constexpr int kWarps = 4;

__global__ void transpose(const __grid_constant__ CUtensorMap in,
                          const __grid_constant__ CUtensorMap out) {
  alignas(1024) __shared__ float tile[kTile][kTile];
  alignas(128) __shared__ float turned[kTile][kTile];
  __shared__ Mbarrier arrived;
  const int left = blockIdx.x * kTile;
  const int top = blockIdx.y * kTile;

  if (threadIdx.x == 0) {
    arrived.init(1);
    arrived.arrive_and_expect(sizeof(tile));
    load_box(tile, in, left, top, arrived);
  }
  __syncthreads();  // The barrier exists.
  arrived.wait(0);

  // The swizzle spreads a column of float4s over the banks. Rows of `turned` need none.
  const int y = threadIdx.x % 32;
  for (int x = threadIdx.x / 32 * 4; x < kTile; x += kWarps * 4) {
    const float4 four = reinterpret_cast<float4*>(tile[y])[(x / 4) ^ (y % 8)];
    turned[x][y] = four.x;
    turned[x + 1][y] = four.y;
    turned[x + 2][y] = four.z;
    turned[x + 3][y] = four.w;
  }
  fence_for_async();
  __syncthreads();  // The turned tile is complete.

  if (threadIdx.x == 0) {
    store_box(out, top, left, turned);
    wait_for_stores<0>();  // Shared memory ends with the block.
  }
}

static CUtensorMap map_of(const float* matrix, int columns, int rows, CUtensorMapSwizzle swizzle) {
  return make_tensor_map(CU_TENSOR_MAP_DATA_TYPE_FLOAT32, matrix, columns, rows,
                         columns * sizeof(float), kTile, kTile, swizzle);
}

void bulk_tensor_copy(const float* in, float* out, int width, int height) {
  const dim3 grid((width + kTile - 1) / kTile, (height + kTile - 1) / kTile);
  transpose<<<grid, 32 * kWarps>>>(map_of(in, width, height, CU_TENSOR_MAP_SWIZZLE_128B),
                                   map_of(out, height, width, CU_TENSOR_MAP_SWIZZLE_NONE));
  CUDA_CHECK(cudaGetLastError());
}
