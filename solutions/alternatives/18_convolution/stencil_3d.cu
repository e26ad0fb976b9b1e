// A layer at a time, in square blocks whose edge threads load the halo.
#include "stencil_3d.hpp"

#include <course/check.hpp>

constexpr int kSide = 16;
constexpr int kRun = 128;

__global__ void march(const float* in, float* out, int width, int height, int depth, Star star) {
  __shared__ float layer[kSide + 2][kSide + 2];
  const auto cell = [=](int x, int y, int z) {
    const bool is_outside = x < 0 || y < 0 || z < 0 || x >= width || y >= height || z >= depth;
    return is_outside ? 0.0f : in[(z * height + y) * width + x];
  };
  const int u = threadIdx.x + 1;
  const int v = threadIdx.y + 1;
  const int x = blockIdx.x * kSide + threadIdx.x;
  const int y = blockIdx.y * kSide + threadIdx.y;
  const int start = blockIdx.z * kRun;
  float behind = cell(x, y, start - 1);
  float here = cell(x, y, start);
  for (int z = start; z < min(start + kRun, depth); ++z) {
    const float ahead = cell(x, y, z + 1);
    layer[v][u] = here;
    if (u == 1) layer[v][0] = cell(x - 1, y, z);
    if (u == kSide) layer[v][u + 1] = cell(x + 1, y, z);
    if (v == 1) layer[0][u] = cell(x, y - 1, z);
    if (v == kSide) layer[v + 1][u] = cell(x, y + 1, z);
    __syncthreads();
    if (x < width && y < height) {
      float sum = star.centre * layer[v][u];
      sum += star.left * layer[v][u - 1] + star.right * layer[v][u + 1];
      sum += star.above * layer[v - 1][u] + star.below * layer[v + 1][u];
      out[(z * height + y) * width + x] = sum + star.behind * behind + star.ahead * ahead;
    }
    __syncthreads();
    behind = here;
    here = ahead;
  }
}

void stencil_3d(const float* in, float* out, int width, int height, int depth, Star star) {
  const dim3 grid((width - 1) / kSide + 1, (height - 1) / kSide + 1, (depth - 1) / kRun + 1);
  march<<<grid, dim3(kSide, kSide)>>>(in, out, width, height, depth, star);
  CUDA_CHECK(cudaGetLastError());
}
