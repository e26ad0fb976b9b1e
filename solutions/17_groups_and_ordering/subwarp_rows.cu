// One row for each tile is enough for full marks. With four, a thread has more bytes in flight.
#include "subwarp_rows.hpp"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <course/check.hpp>

namespace cg = cooperative_groups;

constexpr int kThreads = 256;
constexpr int kRowsEach = 4;

template <int kSize>
__global__ void centre_kernel(const float* in, float* out, int width, int rows) {
  const auto tile = cg::tiled_partition<kSize>(cg::this_thread_block());
  constexpr int kTiles = kThreads / kSize;
  // Neighbouring tiles take neighbouring rows, so a warp's accesses are coalesced.
  const int first_row = blockIdx.x * kTiles * kRowsEach + tile.meta_group_rank();
  const int column = tile.thread_rank();

  float values[kRowsEach];
#pragma unroll
  for (int k = 0; k < kRowsEach; ++k) {
    const int row = first_row + k * kTiles;
    values[k] = row < rows && column < width ? in[row * width + column] : 0;
  }

  const float share = 1.0f / width;
#pragma unroll
  for (int k = 0; k < kRowsEach; ++k) {
    // Every thread of the tile must make this call, even one that has only a 0 to add.
    const float sum = cg::reduce(tile, values[k], cg::plus<float>());
    const int row = first_row + k * kTiles;
    if (row < rows && column < width) out[row * width + column] = values[k] - sum * share;
  }
}

// Doubles the size until a row fits.
template <int kSize>
void launch(const float* in, float* out, int width, int rows) {
  if constexpr (kSize < 32) {
    if (width > kSize) return launch<2 * kSize>(in, out, width, rows);
  }
  constexpr int kRowsOfABlock = kThreads / kSize * kRowsEach;
  const int blocks = (rows + kRowsOfABlock - 1) / kRowsOfABlock;
  centre_kernel<kSize><<<blocks, kThreads>>>(in, out, width, rows);
}

void centre_rows(const float* in, float* out, int width, int rows) {
  launch<1>(in, out, width, rows);
  CUDA_CHECK(cudaGetLastError());
}
