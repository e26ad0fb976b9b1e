// show: profile
// One warp fills two tiles by rows, and reads a column of each.
#include <course/check.hpp>

// [kernel]
__global__ void read_a_column(int* out) {
  __shared__ int plain[32][32];
  __shared__ int swizzled[32][32];
  const int lane = threadIdx.x;
  for (int row = 0; row < 32; ++row) {
    plain[row][lane] = row * lane;
    swizzled[row][lane ^ row] = row * lane;
  }
  __syncthreads();
  const int one = plain[lane][5];
  const int other = swizzled[lane][5 ^ lane];
  out[lane] = one - other;
}
// [kernel]

int main() {
  int* out = nullptr;
  CUDA_CHECK(cudaMalloc(&out, 32 * sizeof(int)));
  read_a_column<<<1, 32>>>(out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(out));
}
