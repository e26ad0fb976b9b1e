// The plain ring of gemm_async_pipeline is enough for full marks. This adds a second pipeline, in
// registers: it loads the fragments for the next 16 terms before it multiplies these.
#include "mma_ldmatrix.hpp"

#include <course/check.hpp>

#include "ampere.hpp"

constexpr int kHeight = 128;  // A block computes kHeight x kWidth cells of c,
constexpr int kWidth = 256;
constexpr int kWarpTile = 64;  // and each of its warps a square of this side.
constexpr int kSquares = kWarpTile / 16;
constexpr int kThreads = 32 * (kHeight / kWarpTile) * (kWidth / kWarpTile);
constexpr int kTerms = 32;
constexpr int kSteps = kTerms / 16;
constexpr int kStages = 4;  // 96 KiB, which every card since Ampere can give a block.

template <int kRows, int kColumns>
struct Strip {
  // The swizzle: eight halves stay together, and each of eight rows has them in other banks. Rows
  // of 64 bytes already take turns between the two halves of the banks.
  __device__ half* at(unsigned row, unsigned column) {
    return &cells[row][column ^ (kColumns == 32 ? row / 2 % 4 : row % 8) * 8];
  }

  __device__ void fetch(const half* matrix, int columns, int rows, int left, int top) {
    constexpr int kAcross = kColumns / 8;
    const int x = threadIdx.x % kAcross * 8;
#pragma unroll
    for (int first = 0; first < kRows; first += kThreads / kAcross) {
      const int y = first + threadIdx.x / kAcross;
      copy_async(at(y, x), matrix + ((top + y) * columns + left + x),
                 left + x < columns && top + y < rows);
    }
  }

  half cells[kRows][kColumns];
};

struct Stage {
  Strip<kHeight, kTerms> a;
  Strip<kTerms, kWidth> b;
};

// What a warp needs for 16 terms.
struct Fragments {
  __device__ void load(Stage& stage, int k, int warp_left, int warp_top) {
    // This lane points to one row of one quarter of each square of 16 x 16.
    const int row = threadIdx.x % 16;
    const int column = threadIdx.x % 32 / 16 * 8;
#pragma unroll
    for (int i = 0; i < kSquares; ++i) {
      load_matrices(a[i], stage.a.at(warp_top + 16 * i + row, k + column));
      load_matrices_transposed(b[i], stage.b.at(k + row, warp_left + 16 * i + column));
    }
  }

  __device__ void add_products(float (&sums)[kSquares][2 * kSquares][4]) const {
#pragma unroll
    for (int i = 0; i < kSquares; ++i) {
#pragma unroll
      for (int j = 0; j < kSquares; ++j) {
        multiply_add(sums[i][2 * j], a[i], b[j][0], b[j][1]);
        multiply_add(sums[i][2 * j + 1], a[i], b[j][2], b[j][3]);
      }
    }
  }

  unsigned a[kSquares][4];
  unsigned b[kSquares][4];  // Each is two fragments, side by side.
};

__global__ void __launch_bounds__(kThreads)
    multiply(const half* a, const half* b, half* c, int width, int height, int depth) {
  extern __shared__ __align__(128) Stage stages[];
  const int left = blockIdx.x * kWidth;
  const int top = blockIdx.y * kHeight;
  const int lane = threadIdx.x % 32;
  const int warp_left = threadIdx.x / 32 * kWarpTile % kWidth;
  const int warp_top = threadIdx.x / 32 * kWarpTile / kWidth * kWarpTile;

  // Past the depth it copies zeros, so the last rounds are like all the others.
  const auto fetch = [&](unsigned round) {
    stages[round % kStages].a.fetch(a, depth, height, round * kTerms, top);
    stages[round % kStages].b.fetch(b, width, depth, left, round * kTerms);
    commit_copies();
  };
  for (int round = 0; round < kStages - 1; ++round) fetch(round);
  wait_for_copies<kStages - 2>();
  __syncthreads();  // The first stage is complete.

  float sums[kSquares][2 * kSquares][4] = {};
  Fragments fragments[2];
  fragments[0].load(stages[0], 0, warp_left, warp_top);
  const unsigned rounds = (depth + kTerms - 1) / kTerms;
  for (unsigned round = 0; round < rounds; ++round) {
#pragma unroll
    for (int step = 0; step < kSteps; ++step) {
      const int next = step + 1;
      if (next == kSteps) {
        wait_for_copies<kStages - 2>();
        __syncthreads();  // The next stage is complete, and everyone has loaded all of this one.
      }
      fragments[next % 2].load(stages[(round + next / kSteps) % kStages], next % kSteps * 16,
                               warp_left, warp_top);
      fragments[step % 2].add_products(sums);
      if (step == 0) fetch(round + kStages - 1);
    }
  }
  wait_for_copies<0>();

#pragma unroll
  for (int i = 0; i < kWarpTile / 8; ++i) {
#pragma unroll
    for (int j = 0; j < kWarpTile / 8; ++j) {
      const int x = left + warp_left + 8 * j + lane % 4 * 2;
      const int y = top + warp_top + 8 * i + lane / 4;
      if (x >= width || y >= height) continue;
      const float* two = &sums[i / 2][j][i % 2 * 2];
      reinterpret_cast<half2&>(c[y * width + x]) = __floats2half2_rn(two[0], two[1]);
    }
  }
}

void mma_ldmatrix(const half* a, const half* b, half* c, int width, int height, int depth) {
  constexpr int kBytes = kStages * sizeof(Stage);
  CUDA_CHECK(cudaFuncSetAttribute(multiply, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes));
  const dim3 grid((width + kWidth - 1) / kWidth, (height + kHeight - 1) / kHeight);
  multiply<<<grid, kThreads, kBytes>>>(a, b, c, width, height, depth);
  CUDA_CHECK(cudaGetLastError());
}
