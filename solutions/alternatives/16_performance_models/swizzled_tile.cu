// Each row is rotated by its number, and each warp has a quarter of the tile to itself.
#include "swizzled_tile.hpp"

struct Quarter {
  float4 chunks[32][kChunks];
  __device__ float4& at(int row, int chunk) { return chunks[row][(chunk + row) % kChunks]; }
};

__global__ void rotate_rows(const float4* flows, float4* levels, int tanks) {
  __shared__ Quarter quarters[kRows / 32];
  Quarter& ours = quarters[threadIdx.x / 32];
  const int lane = threadIdx.x % 32;
  const int top = blockIdx.x * kRows + threadIdx.x - lane;
  const int rows = min(32, tanks - top);

  for (int row = lane / kChunks; row < rows; row += 32 / kChunks) {
    ours.at(row, lane % kChunks) = flows[(top + row) * kChunks + lane % kChunks];
  }
  __syncwarp();
  float level = 0;
  const auto add = [&](float flow) { return level = min(max(level + flow, 0.0f), kFull); };
  for (int chunk = 0; chunk < kChunks && lane < rows; ++chunk) {
    const float4 in = ours.at(lane, chunk);
    const float4 out = {add(in.x), add(in.y), add(in.z), add(in.w)};
    ours.at(lane, chunk) = out;
  }
  __syncwarp();
  for (int row = lane / kChunks; row < rows; row += 32 / kChunks) {
    levels[(top + row) * kChunks + lane % kChunks] = ours.at(row, lane % kChunks);
  }
}

TankKernel tank_kernel() { return rotate_rows; }
