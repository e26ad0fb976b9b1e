// needs: sm_80
// The lesson's three small kernels, and the answers to its questions.
#include <mma.h>

#include <course/check.hpp>
#include <cstdio>

#include "../exercises/ampere.hpp"

namespace wmma = nvcuda::wmma;

// [river]
constexpr int kReadings = 256;  // In a day. Each of 64 threads copies four.
constexpr int kStages = 3;

__global__ void count_rises(const float* levels, int days, int* rises) {
  alignas(16) __shared__ float stages[kStages][kReadings];
  const int t = threadIdx.x;
  const auto fetch = [&](int day) {
    if (day < days) copy_async(&stages[day % kStages][4 * t], &levels[day * kReadings + 4 * t]);
    commit_copies();
  };
  for (int day = 0; day < kStages - 1; ++day) fetch(day);

  for (int day = 0; day < days; ++day) {
    wait_for_copies<kStages - 2>();  // This thread's part of today is here.
    __syncthreads();                 // So is everyone's, and all have finished with yesterday.
    fetch(day + kStages - 1);        // Into yesterday's stage.

    const float* today = stages[day % kStages];
    for (int i = t + 1; i < kReadings; i += blockDim.x) {
      if (today[i] > today[i - 1]) atomicAdd(&rises[day], 1);
    }
  }
}
// [river]

// [routes]
__global__ void count_routes(const half* flights, float* routes) {
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> first_leg;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> second_leg;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0);
  wmma::load_matrix_sync(first_leg, flights, 16);  // 16 is the distance between rows.
  wmma::load_matrix_sync(second_leg, flights, 16);
  wmma::mma_sync(sums, first_leg, second_leg, sums);
  wmma::store_matrix_sync(routes, sums, 16, wmma::mem_row_major);
}
// [routes]

// Each cell holds 100 times its row, plus its column.
__device__ void number_the_cells(half (&square)[16][16]) {
  for (int i = threadIdx.x; i < 256; i += 32) {
    const int number = i / 16 * 100 + i % 16;
    square[i / 16][i % 16] = __int2half_rn(number);
  }
  __syncwarp();
}

__device__ void print_pairs(const unsigned (&pairs)[4]) {
  for (int i = 0; i < 4; ++i) {
    printf("register %d: %4d %4d\n", i, __half2int_rn(__ushort_as_half(pairs[i] & 0xffff)),
           __half2int_rn(__ushort_as_half(pairs[i] >> 16)));
  }
}

// [rows]
__global__ void add_up_rows() {
  alignas(16) __shared__ half square[16][16];
  number_the_cells(square);
  const int lane = threadIdx.x;
  unsigned a[4];
  load_matrices(a, &square[lane % 16][lane / 16 * 8]);

  const unsigned two_ones = 0x3c003c00;
  float sums[4] = {};
  multiply_add(sums, a, two_ones, two_ones);
  if (lane != 5) return;
  print_pairs(a);
  printf("sums: %g %g %g %g\n", sums[0], sums[1], sums[2], sums[3]);
}
// [rows]

__global__ void load_transposed() {
  alignas(16) __shared__ half square[16][16];
  number_the_cells(square);
  const int lane = threadIdx.x;
  unsigned b[4];
  load_matrices_transposed(b, &square[lane % 16][lane / 16 * 8]);
  if (lane == 5) print_pairs(b);
}

static void finish() {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

template <typename T>
static T* managed_zeros(int count) {
  T* values = nullptr;
  CUDA_CHECK(cudaMallocManaged(&values, count * sizeof(T)));
  for (int i = 0; i < count; ++i) values[i] = 0.0f;
  return values;
}

static void watch_the_river() {
  constexpr int kDays = 5;
  float* levels = managed_zeros<float>(kDays * kReadings);
  int* rises = managed_zeros<int>(kDays);
  // On day d the river rises d + 1 times, and then drops, again and again.
  for (int i = 0; i < kDays * kReadings; ++i) levels[i] = i % kReadings % (i / kReadings + 2);
  count_rises<<<1, kReadings / 4>>>(levels, kDays, rises);
  finish();
  for (int day = 0; day < kDays; ++day) std::printf("day %d: %d rises\n", day, rises[day]);
  CUDA_CHECK(cudaFree(levels));
  CUDA_CHECK(cudaFree(rises));
}

static void plan_journeys() {
  half* flights = managed_zeros<half>(256);
  float* routes = managed_zeros<float>(256);
  for (int from = 0; from < 16; ++from) {
    for (const int hop : {1, 2, 3}) flights[from * 16 + (from + hop) % 16] = 1.0f;
  }
  count_routes<<<1, 32>>>(flights, routes);
  finish();
  for (int to = 1; to < 8; ++to) std::printf("from 0 to %d: %g\n", to, routes[to]);
  CUDA_CHECK(cudaFree(flights));
  CUDA_CHECK(cudaFree(routes));
}

int main() {
  std::printf("[1]\n");
  watch_the_river();
  std::printf("[2]\n");
  plan_journeys();
  std::printf("[3]\n");
  add_up_rows<<<1, 32>>>();
  finish();

  std::printf("[4]\n");
  for (const int side : {16, 32, 64}) {
    const int squares = side / 16;
    std::printf("%d x %d: %d loads for %2d products, %3d sums in each lane\n", side, side,
                2 * squares, 2 * squares * squares, side * side / 32);
  }
  std::printf("[5]\n");
  load_transposed<<<1, 32>>>();
  finish();
  std::printf("[6]\n");
  for (const int halves : {64, 72, 80}) {
    std::printf("%d halves, first banks:", halves);
    for (int row = 0; row < 8; ++row) std::printf(" %2d", row * halves / 2 % 32);
    std::printf("\n");
  }
}
