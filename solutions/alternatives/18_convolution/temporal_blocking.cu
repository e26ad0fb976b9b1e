// Two copies of the tile take turns, and each step works out one ring fewer.
#include "temporal_blocking.hpp"

#include <course/check.hpp>
#include <utility>

constexpr int kOwn = 32;
constexpr int kDepth = 3;
constexpr int kSide = kOwn + 2 * kDepth;
constexpr int kThreads = 256;

__global__ void advance(const float* from, float* to, int width, int height, int steps,
                        float rate) {
  __shared__ float tiles[2][kSide * kSide];
  const int left = blockIdx.x * kOwn - kDepth;
  const int top = blockIdx.y * kOwn - kDepth;
  for (int step = 0; step <= steps; ++step) {
    const int side = kSide - 2 * step;
    const float* old = tiles[1 - step % 2];
    for (int k = threadIdx.x; k < side * side; k += kThreads) {
      const int column = step + k % side;
      const int row = step + k / side;
      const int s = row * kSide + column;
      const int x = left + column;
      const int y = top + row;
      float value = 0;
      if (x >= 0 && x < width && y >= 0 && y < height) {
        value = step == 0 ? from[y * width + x]
                          : old[s] + rate * (old[s - 1] + old[s + 1] + old[s - kSide] +
                                             old[s + kSide] - 4 * old[s]);
      }
      tiles[step % 2][s] = value;
    }
    __syncthreads();
  }
  for (int k = threadIdx.x; k < kOwn * kOwn; k += kThreads) {
    const int column = kDepth + k % kOwn;
    const int row = kDepth + k / kOwn;
    if (left + column >= width || top + row >= height) continue;
    to[(top + row) * width + left + column] = tiles[steps % 2][row * kSide + column];
  }
}

void temporal_blocking(const float* in, float* out, float* spare, int width, int height, int steps,
                       float rate) {
  const dim3 grid((width - 1) / kOwn + 1, (height - 1) / kOwn + 1);
  const int launches = (steps + kDepth - 1) / kDepth;
  if (launches % 2 == 0) std::swap(out, spare);
  for (int done = 0; done < steps; done += kDepth) {
    advance<<<grid, kThreads>>>(in, out, width, height, min(kDepth, steps - done), rate);
    CUDA_CHECK(cudaGetLastError());
    in = out;
    std::swap(out, spare);
  }
}
