// One kernel under three budgets of registers. Nothing is launched.
#include <course/check.hpp>
#include <cstdio>

// [kernel]
template <int kBlocks>
__global__ void __launch_bounds__(256, kBlocks) reverse_columns(float* cells) {
  constexpr int kHeight = 100;
  float* column = cells + blockIdx.x * kHeight * 256 + threadIdx.x;
  float kept[kHeight];
#pragma unroll
  for (int y = 0; y < kHeight; ++y) kept[y] = column[y * 256];
  __syncthreads();  // No load can be put off beyond this, so all 100 values are live.
#pragma unroll
  for (int y = 0; y < kHeight; ++y) column[y * 256] = kept[kHeight - 1 - y];
}
// [kernel]

template <int kBlocks>
void report() {
  // [ask]
  cudaFuncAttributes needs = {};
  CUDA_CHECK(cudaFuncGetAttributes(&needs, reverse_columns<kBlocks>));
  const bool has_local_memory = needs.localSizeBytes > 0;
  // [ask]
  int blocks = 0;
  CUDA_CHECK(
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, reverse_columns<kBlocks>, 256, 0));
  std::printf("%7d %7d %16d  %s\n", kBlocks, 65536 / 256 / kBlocks, blocks,
              has_local_memory ? "yes" : "no");
}

int main() {
  std::printf("kBlocks  budget  blocks that fit  spills\n");
  report<2>();
  report<4>();
  report<8>();
}
