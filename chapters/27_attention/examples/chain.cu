// Counts the routes of three steps between 16 towns on a ring road: the cube of a matrix.
// needs: sm_80
#include <cuda_fp16.h>

#include <course/check.hpp>
#include <cstdio>

__device__ void mma(float (&c)[4], const unsigned (&a)[4], const unsigned (&b)[2]) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

// Rounds two floats to halves in one register, with the first in the low bits.
__device__ unsigned pack(float first, float second) {
  unsigned pair = 0;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(second), "f"(first));
  return pair;
}

// Whether a step joins `town` to `other`, and to the one after. The matrix is its own transpose.
__device__ unsigned roads(int town, int other) {
  const auto joins = [&](int to) {
    return (to - town + 16) % 16 == 1 || (town - to + 16) % 16 == 1;
  };
  return pack(joins(other), joins(other + 1));
}

__global__ void count_routes(float* routes) {
  const int row = threadIdx.x / 4;
  const int column = threadIdx.x % 4 * 2;
  const unsigned one[4] = {roads(row, column), roads(row + 8, column), roads(row, column + 8),
                           roads(row + 8, column + 8)};
  const unsigned left[2] = {one[0], one[2]};
  const unsigned right[2] = {one[1], one[3]};

  // [chain]
  float two[2][4] = {};  // Columns 0 to 7, and 8 to 15.
  mma(two[0], one, left);
  mma(two[1], one, right);

  const unsigned a[4] = {pack(two[0][0], two[0][1]), pack(two[0][2], two[0][3]),
                         pack(two[1][0], two[1][1]), pack(two[1][2], two[1][3])};
  float three[2][4] = {};
  mma(three[0], a, left);
  mma(three[1], a, right);
  // [chain]

  for (int i = 0; i < 8; ++i) {
    routes[(row + i / 2 % 2 * 8) * 16 + i / 4 * 8 + column + i % 2] = three[i / 4][i % 4];
  }
}

int main() {
  float* routes = nullptr;
  CUDA_CHECK(cudaMallocManaged(&routes, 16 * 16 * sizeof(float)));
  count_routes<<<1, 32>>>(routes);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("from town 8 to");
  for (int town = 0; town < 16; ++town) std::printf("%3d", town);
  std::printf("\nroutes        ");
  for (int town = 0; town < 16; ++town) std::printf("%3.0f", routes[8 * 16 + town]);
  std::printf("\n");
  CUDA_CHECK(cudaFree(routes));
}
