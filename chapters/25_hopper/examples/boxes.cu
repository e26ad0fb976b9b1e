// needs: sm_90
// Fetches boxes of a matrix in which each cell holds 100 times its row, plus its column.
#include <cstdio>
#include <vector>

#include "../exercises/bulk_copies.hpp"

// [kernel]
template <int kRows, int kColumns>
__global__ void show_box(const __grid_constant__ CUtensorMap map, int left, int top, int step) {
  alignas(1024) __shared__ int box[kRows][kColumns];
  __shared__ Mbarrier arrived;
  arrived.init(1);  // This block has one thread. Any others would wait for it at a barrier.
  arrived.arrive_and_expect(sizeof(box));
  load_box(box, map, left, top, arrived);
  arrived.wait(0);

  for (int y = 0; y < kRows; ++y) {
    for (int x = 0; x < kColumns; x += step) printf("%5d", box[y][x]);
    printf("\n");
  }
}
// [kernel]

static int* numbered_matrix(int columns, int rows) {
  std::vector<int> cells(columns * rows);
  for (int i = 0; i < columns * rows; ++i) cells[i] = i / columns * 100 + i % columns;
  int* matrix = nullptr;
  CUDA_CHECK(cudaMalloc(&matrix, cells.size() * sizeof(int)));
  CUDA_CHECK(cudaMemcpy(matrix, cells.data(), cells.size() * sizeof(int), cudaMemcpyHostToDevice));
  return matrix;
}

static void next_section(int number) {
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("[%d]\n", number);
}

int main() {
  int* small = numbered_matrix(12, 6);
  int* wide = numbered_matrix(32, 8);
  next_section(1);
  // [launch]
  // 12 columns and 6 rows, 48 bytes from row to row, in boxes of 8 columns and 4 rows.
  const CUtensorMap map = make_tensor_map(CU_TENSOR_MAP_DATA_TYPE_INT32, small, 12, 6, 48, 8, 4,
                                          CU_TENSOR_MAP_SWIZZLE_NONE);
  show_box<4, 8><<<1, 1>>>(map, 8, 3, 1);
  // [launch]

  next_section(2);
  const CUtensorMap swizzled = make_tensor_map(CU_TENSOR_MAP_DATA_TYPE_INT32, wide, 32, 8, 128, 32,
                                               8, CU_TENSOR_MAP_SWIZZLE_128B);
  show_box<8, 32><<<1, 1>>>(swizzled, 0, 0, 4);

  next_section(3);
  show_box<4, 8><<<1, 1>>>(map, -4, -1, 1);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(small));
  CUDA_CHECK(cudaFree(wide));
}
