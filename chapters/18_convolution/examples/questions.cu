// The answers to the lesson's questions.
#include <course/check.hpp>
#include <cstdio>

// [1]
__global__ void filter(const int* in, int* out) {
  const int x = threadIdx.x + 1;
  out[x] = 1 * in[x - 1] + 2 * in[x] + 3 * in[x + 1];
}
// [1]

int main() {
  int* cells = nullptr;
  CUDA_CHECK(cudaMallocManaged(&cells, 14 * sizeof(int)));
  for (int i = 0; i < 14; ++i) cells[i] = i == 3;
  filter<<<1, 5>>>(cells, cells + 7);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("[1]\n");
  for (int i = 7; i < 14; ++i) std::printf("%d ", cells[i]);
  CUDA_CHECK(cudaFree(cells));

  std::printf("\n[2]\n");
  for (const int pixels : {1, 4, 8, 16, 1000}) {
    std::printf("a column of %4d: %5.2f\n", pixels, 7.0 * (pixels + 6) / pixels);
  }

  std::printf("[3]\nsteps   results   floats moved for each cell and step\n");
  for (const int steps : {1, 4, 8, 12, 16, 24}) {
    const int own = 64 - 2 * steps;
    std::printf("%5d   %2d x %2d   %.2f\n", steps, own, own, (64.0 * 64 / (own * own) + 1) / steps);
  }
}
