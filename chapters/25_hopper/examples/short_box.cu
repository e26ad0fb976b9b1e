// needs: sm_90
// expect: step-limit
// Announces only the part of a box that lies inside its matrix.
#include "../exercises/bulk_copies.hpp"

__global__ void fetch_corner(const __grid_constant__ CUtensorMap map) {
  alignas(128) __shared__ int box[4][8];
  __shared__ Mbarrier arrived;
  arrived.init(1);
  // [wrong]
  arrived.arrive_and_expect(3 * 4 * sizeof(int));  // Wrong: the zeros count too.
  // [wrong]
  load_box(box, map, 8, 3, arrived);
  arrived.wait(0);
}

int main() {
  int* matrix = nullptr;
  CUDA_CHECK(cudaMalloc(&matrix, 6 * 48));
  CUDA_CHECK(cudaMemset(matrix, 0, 6 * 48));
  fetch_corner<<<1, 1>>>(make_tensor_map(CU_TENSOR_MAP_DATA_TYPE_INT32, matrix, 12, 6, 48, 8, 4,
                                         CU_TENSOR_MAP_SWIZZLE_NONE));
  cudaDeviceSynchronize();
  cudaFree(matrix);
}
