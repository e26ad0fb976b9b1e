// Thickens the strokes of a drawing: a pixel is inked if any pixel of its window was.
#include <course/check.hpp>
#include <cstdio>

constexpr int kWidth = 32;
constexpr int kHeight = 8;
constexpr int kBlockWidth = 16;
constexpr int kBlockHeight = 4;

// [kernel]
constexpr int kRadius = 1;
constexpr int kTileWidth = kBlockWidth + 2 * kRadius;
constexpr int kTileHeight = kBlockHeight + 2 * kRadius;

__global__ void thicken(const int* in, int* out) {
  __shared__ int tile[kTileHeight][kTileWidth];
  const int left = blockIdx.x * kBlockWidth;
  const int top = blockIdx.y * kBlockHeight;

  // While they fill the tile, the threads are just a queue, and so are the slots.
  const int t = threadIdx.y * kBlockWidth + threadIdx.x;
  for (int slot = t; slot < kTileWidth * kTileHeight; slot += kBlockWidth * kBlockHeight) {
    const int column = slot % kTileWidth;
    const int row = slot / kTileWidth;
    const int x = left - kRadius + column;
    const int y = top - kRadius + row;
    tile[row][column] = x >= 0 && x < kWidth && y >= 0 && y < kHeight ? in[y * kWidth + x] : 0;
  }
  __syncthreads();

  int ink = 0;
  for (int dy = 0; dy <= 2 * kRadius; ++dy) {
    for (int dx = 0; dx <= 2 * kRadius; ++dx) ink |= tile[threadIdx.y + dy][threadIdx.x + dx];
  }
  out[(top + threadIdx.y) * kWidth + left + threadIdx.x] = ink;
}
// [kernel]

int main() {
  int* in = nullptr;
  CUDA_CHECK(cudaMallocManaged(&in, 2 * kWidth * kHeight * sizeof(int)));
  int* out = in + kWidth * kHeight;
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) in[y * kWidth + x] = x / 2 == y + 4 || (x == 31 && y == 1);
  }
  const dim3 grid(kWidth / kBlockWidth, kHeight / kBlockHeight);
  thicken<<<grid, dim3(kBlockWidth, kBlockHeight)>>>(in, out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) std::putchar(in[y * kWidth + x] ? '#' : '.');
    std::printf("    ");
    for (int x = 0; x < kWidth; ++x) std::putchar(out[y * kWidth + x] ? '#' : '.');
    std::putchar('\n');
  }
  CUDA_CHECK(cudaFree(in));
}
