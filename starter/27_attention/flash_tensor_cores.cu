// flash_forward again, with no mask, for rows of kWideHeadSize (128) halves. A score is a dot
// product divided by sqrt(128). Keep scores and sums in floats.
//
// For full marks, do both products with mma, store no scores, and cause hardly any bank conflicts.
// The instructions of chapter 24 are wrapped for you, so your work starts at `attend`.
#include "flash_tensor_cores.hpp"

#include <cmath>
#include <course/check.hpp>

constexpr int kThreads = 64;

// The 8 spare halves put the eight rows of each ldmatrix on different banks.
using Row = half[kWideHeadSize + 8];

__device__ unsigned shared_address(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

// The block starts to copy rows from `first` on. Past the end it repeats the last, which is finite.
template <int kRows>
__device__ void start_copy(Row* tile, const half* matrix, int first, int length) {
  const int column = threadIdx.x % 16 * 8;
#pragma unroll
  for (int step = 0; step < kRows; step += kThreads / 16) {
    const int row = step + threadIdx.x / 16;
    const half* from = matrix + (min(first + row, length - 1) * kWideHeadSize + column);
    asm volatile(
        "cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(&tile[row][column])),
        "l"(from)
        : "memory");
  }
}

// Waits for the whole block's copies.
__device__ void finish_copies() {
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
}

__device__ void ldmatrix(unsigned (&to)[4], const half* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(shared_address(row))
               : "memory");
}

// The three loads take the 16 x 16 halves from `column` on, in the first 16 of `rows`.
__device__ void load_a(unsigned (&a)[4], const Row* rows, int column) {
  const int lane = threadIdx.x % 32;
  ldmatrix(a, &rows[lane % 16][column + lane / 16 * 8]);
}

// Two fragments of b, for a product that sums along each row: b[0] and b[1] have rows 0 to 7.
__device__ void load_keys(unsigned (&b)[4], const Row* rows, int column) {
  const int lane = threadIdx.x % 32;
  ldmatrix(b, &rows[lane / 16 * 8 + lane % 8][column + lane / 8 % 2 * 8]);
}

// Two fragments of b, for a product that sums down each column: b[0] and b[1] have the first 8.
__device__ void load_values(unsigned (&b)[4], const Row* rows, int column) {
  const int lane = threadIdx.x % 32;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
               : "r"(shared_address(&rows[lane % 16][column + lane / 16 * 8]))
               : "memory");
}

__device__ void mma(float (&c)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__device__ unsigned pack(float first, float second) {
  unsigned pair = 0;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(second), "f"(first));
  return pair;
}

__global__ void attend(const half* queries, const half* keys, const half* values, half* out,
                       int length) {
  // TODO: Copy the block's queries into shared memory: 16 for each of its two warps. Such a tile is
  // declared as `__shared__ __align__(16) Row query_tile[32];`.
  // TODO: Go through the keys in tiles of 64. In each round:
  //   - the block copies a tile of keys and a tile of values;
  //   - each warp multiplies its queries by the keys, and masks the keys past the end;
  //   - each row's maximum is brought up to date, and its sums shrink to match;
  //   - the scores become weights, which the warp multiplies by the values.
  // TODO: Store the finished rows that exist.
}

void flash_tensor_cores(const half* queries, const half* keys, const half* values, half* out,
                        int heads, int length) {
  // TODO: Launch `attend` with a block for each tile of queries in each head.
  CUDA_CHECK(cudaGetLastError());
}
