#include "temporal_blocking.hpp"

#include <course/check.hpp>

// The tile includes the halo. A thread keeps kRows cells of one column in registers.
constexpr int kTileWidth = 128;
constexpr int kTileHeight = 64;
constexpr int kRows = 16;
constexpr int kThreads = kTileWidth * kTileHeight / kRows;
// Each step spoils one more ring of the tile.
constexpr int kMostSteps = 8;
constexpr int kHalo = kMostSteps;
constexpr int kOwnWidth = kTileWidth - 2 * kHalo;
constexpr int kOwnHeight = kTileHeight - 2 * kHalo;

// Room for a second block lets one load while the other takes its steps.
__global__ void __launch_bounds__(kThreads, 1024 / kThreads)
    steps_kernel(const float* before, float* after, int width, int height, int steps, float rate) {
  __shared__ float tile[kTileHeight][kTileWidth];
  const int column = threadIdx.x;
  const int first_row = threadIdx.y * kRows;
  const int x = blockIdx.x * kOwnWidth - kHalo + column;
  const int top = blockIdx.y * kOwnHeight - kHalo + first_row;
  const auto is_on_plate = [=](int y) { return x >= 0 && x < width && y >= 0 && y < height; };

  // A cell outside the plate takes in heat at a rate of 0, so it stays at 0 with no test.
  float cells[kRows];
  float intake[kRows];
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    cells[r] = is_on_plate(top + r) ? before[(top + r) * width + x] : 0;
    intake[r] = is_on_plate(top + r) ? rate : 0;
  }

  // The outermost ring lacks a neighbour. It is spoilt anyway, so any slot will do in its place.
  const int left = max(column - 1, 0);
  const int right = min(column + 1, kTileWidth - 1);
  for (int step = 0; step < steps; ++step) {
#pragma unroll
    for (int r = 0; r < kRows; ++r) tile[first_row + r][column] = cells[r];
    __syncthreads();  // The tile holds the old temperatures, so the registers may take the new.

    float above = tile[max(first_row - 1, 0)][column];
    const float below_last = tile[min(first_row + kRows, kTileHeight - 1)][column];
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      const float here = cells[r];
      const float below = r + 1 < kRows ? cells[r + 1] : below_last;
      const float around = tile[first_row + r][left] + tile[first_row + r][right] + above + below;
      cells[r] = (1 - 4 * rate) * here + intake[r] * around;
      above = here;
    }
    __syncthreads();  // Everyone has read the tile before the next step overwrites it.
  }

  if (column < kHalo || column >= kHalo + kOwnWidth) return;
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    const bool is_own = first_row + r >= kHalo && first_row + r < kHalo + kOwnHeight;
    if (is_own && is_on_plate(top + r)) after[(top + r) * width + x] = cells[r];
  }
}

void temporal_blocking(const float* in, float* out, float* spare, int width, int height, int steps,
                       float rate) {
  const dim3 grid((width + kOwnWidth - 1) / kOwnWidth, (height + kOwnHeight - 1) / kOwnHeight);
  const dim3 block(kTileWidth, kTileHeight / kRows);
  const float* before = in;
  for (int to_go = steps; to_go > 0; to_go -= kMostSteps) {
    // The two plates take turns, in such a way that the last launch writes to `out`.
    const int later_launches = (to_go - 1) / kMostSteps;
    float* after = later_launches % 2 == 0 ? out : spare;
    steps_kernel<<<grid, block>>>(before, after, width, height, min(to_go, kMostSteps), rate);
    CUDA_CHECK(cudaGetLastError());
    before = after;
  }
}
