// One warp group and one stage are enough for full marks. This has two groups, which share the
// strip of bt, and the ring of stages from chapter 24.
#include "wgmma_gemm.hpp"

#include "warp_groups.hpp"

using bf16 = __nv_bfloat16;

constexpr int kTile = 128;
constexpr int kTerms = 64;  // A row of 128 bytes, as the swizzle needs.
constexpr int kStages = 3;
constexpr int kThreads = kTile / 64 * 128;

struct Stage {
  bf16 a[kTile][kTerms];
  bf16 bt[kTile][kTerms];
};

struct Shared {
  Stage stages[kStages];
  Mbarrier full[kStages];
};

// Two blocks fit on a multiprocessor, so one multiplies while the other waits or stores.
__global__ void __launch_bounds__(kThreads, 2)
    multiply(const __grid_constant__ CUtensorMap a, const __grid_constant__ CUtensorMap bt, bf16* c,
             int width, int height, int depth) {
  extern __shared__ __align__(1024) Shared memory[];
  Shared& shared = memory[0];
  const int left = blockIdx.x * kTile;
  const int top = blockIdx.y * kTile;
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;

  const auto fetch = [&](int round) {
    if (threadIdx.x != 0 || round * kTerms >= depth) return;
    Stage& stage = shared.stages[round % kStages];
    Mbarrier& full = shared.full[round % kStages];
    full.arrive_and_expect(sizeof(Stage));
    load_box(stage.a, a, round * kTerms, top, full);
    load_box(stage.bt, bt, round * kTerms, left, full);
  };
  if (threadIdx.x < kStages) shared.full[threadIdx.x].init(1);
  __syncthreads();  // The barriers exist.
  for (int round = 0; round < kStages; ++round) fetch(round);

  float sums[kTile / 8][4] = {};
  for (int round = 0; round * kTerms < depth; ++round) {
    const Stage& stage = shared.stages[round % kStages];
    shared.full[round % kStages].wait(round / kStages);
    begin_products();
#pragma unroll
    for (int k = 0; k < kTerms; k += 16) {
      start_product(sums, describe(&stage.a[warp / 4 * 64][k]), describe(&stage.bt[0][k]));
    }
    commit_products();
    wait_for_products<0>(sums);
    __syncthreads();  // Both groups have finished with this stage.
    fetch(round + kStages);
  }

#pragma unroll
  for (int j = 0; j < kTile / 8; ++j) {
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      const int x = left + 8 * j + lane % 4 * 2;
      const int y = top + 16 * warp + 8 * i + lane / 4;
      if (x >= width || y >= height) continue;
      reinterpret_cast<__nv_bfloat162&>(c[y * width + x]) =
          __floats2bfloat162_rn(sums[j][2 * i], sums[j][2 * i + 1]);
    }
  }
}

static CUtensorMap map_of(const bf16* matrix, int columns, int rows) {
  return make_tensor_map(CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, matrix, columns, rows,
                         columns * sizeof(bf16), kTerms, kTile, CU_TENSOR_MAP_SWIZZLE_128B);
}

void wgmma_gemm(const bf16* a, const bf16* bt, bf16* c, int width, int height, int depth) {
  CUDA_CHECK(
      cudaFuncSetAttribute(multiply, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared)));
  const dim3 grid((width + kTile - 1) / kTile, (height + kTile - 1) / kTile);
  multiply<<<grid, kThreads, sizeof(Shared)>>>(map_of(a, depth, height), map_of(bt, depth, width),
                                               c, width, height, depth);
  CUDA_CHECK(cudaGetLastError());
}
