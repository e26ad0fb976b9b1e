// expect: uninitialized-read
// One block thickens the middle of a drawing, with a halo that lacks its corners.
#include <course/check.hpp>

constexpr int kSide = 8;
constexpr int kWidth = kSide + 2;

__global__ void thicken(const int* in, int* out) {
  __shared__ int tile[kSide + 2][kSide + 2];
  const int column = threadIdx.x + 1;
  const int row = threadIdx.y + 1;
  const int i = row * kWidth + column;
  // [fill]
  tile[row][column] = in[i];
  if (column == 1) tile[row][0] = in[i - 1];
  if (column == kSide) tile[row][kSide + 1] = in[i + 1];
  if (row == 1) tile[0][column] = in[i - kWidth];
  if (row == kSide) tile[kSide + 1][column] = in[i + kWidth];  // Wrong: four slots are left.
  // [fill]
  __syncthreads();

  int ink = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) ink |= tile[row + dy][column + dx];
  }
  out[i] = ink;
}

int main() {
  constexpr int kPixels = kWidth * kWidth;
  int* pixels = nullptr;
  CUDA_CHECK(cudaMalloc(&pixels, 2 * kPixels * sizeof(int)));
  CUDA_CHECK(cudaMemset(pixels, 0, 2 * kPixels * sizeof(int)));
  thicken<<<1, dim3(kSide, kSide)>>>(pixels, pixels + kPixels);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(pixels));
}
