#include "stencil_3d.hpp"

#include <course/check.hpp>

constexpr int kWidth = 32;
constexpr int kHeight = 8;
constexpr int kLayers = 32;
// One load for each thread is too few to keep the memory busy, so a round takes several layers.
constexpr int kBatch = 4;
static_assert(kLayers % kBatch == 0, "a batch must not reach into the next block's layers");

struct Volume {
  const float* cells;
  int width;
  int height;
  int depth;

  __device__ bool has(int x, int y, int z) const {
    return x >= 0 && x < width && y >= 0 && y < height && z >= 0 && z < depth;
  }
  __device__ int index_of(int x, int y, int z) const { return (z * height + y) * width + x; }
  __device__ float at(int x, int y, int z) const {
    return has(x, y, z) ? cells[index_of(x, y, z)] : 0;
  }
};

// The column and row of the k-th slot of the halo: top, bottom, and then both sides. A star needs
// no corners.
constexpr int kHaloSlots = 2 * kWidth + 2 * kHeight;
__device__ int2 halo_slot(int k) {
  if (k < 2 * kWidth) return make_int2(1 + k % kWidth, k < kWidth ? 0 : kHeight + 1);
  return make_int2(k % 2 == 0 ? 0 : kWidth + 1, 1 + (k - 2 * kWidth) / 2);
}

__global__ void march_kernel(Volume in, float* out, Star star) {
  __shared__ float tiles[kBatch][kHeight + 2][kWidth + 2];
  // The cell that slot (0, 0) stands for.
  const int left = blockIdx.x * kWidth - 1;
  const int top = blockIdx.y * kHeight - 1;
  const int column = threadIdx.x + 1;
  const int row = threadIdx.y + 1;
  const int x = left + column;
  const int y = top + row;
  const int t = threadIdx.y * kWidth + threadIdx.x;
  const bool loads_halo = t < kHaloSlots;
  const int2 slot = halo_slot(t);
  const int first = blockIdx.z * kLayers;
  const int end = min(first + kLayers, in.depth);

  // This thread's cells, from the layer behind the batch to the layer ahead of it.
  float own[kBatch + 2];
  own[0] = in.at(x, y, first - 1);
  own[1] = in.at(x, y, first);
  for (int z = first; z < end; z += kBatch) {
    float halo[kBatch];
#pragma unroll
    for (int k = 0; k < kBatch; ++k) {
      own[k + 2] = in.at(x, y, z + k + 1);
      halo[k] = loads_halo ? in.at(left + slot.x, top + slot.y, z + k) : 0;
    }
    __syncthreads();  // Everyone has finished with the last batch.
#pragma unroll
    for (int k = 0; k < kBatch; ++k) {
      tiles[k][row][column] = own[k + 1];
      if (loads_halo) tiles[k][slot.y][slot.x] = halo[k];
    }
    __syncthreads();  // The tiles are complete.
#pragma unroll
    for (int k = 0; k < kBatch; ++k) {
      const auto& tile = tiles[k];
      const float sum = star.behind * own[k] + star.centre * own[k + 1] + star.ahead * own[k + 2] +
                        star.left * tile[row][column - 1] + star.right * tile[row][column + 1] +
                        star.above * tile[row - 1][column] + star.below * tile[row + 1][column];
      if (in.has(x, y, z + k)) out[in.index_of(x, y, z + k)] = sum;
    }
    own[0] = own[kBatch];
    own[1] = own[kBatch + 1];
  }
}

void stencil_3d(const float* in, float* out, int width, int height, int depth, Star star) {
  const dim3 grid((width + kWidth - 1) / kWidth, (height + kHeight - 1) / kHeight,
                  (depth + kLayers - 1) / kLayers);
  march_kernel<<<grid, dim3(kWidth, kHeight)>>>({in, width, height, depth}, out, star);
  CUDA_CHECK(cudaGetLastError());
}
