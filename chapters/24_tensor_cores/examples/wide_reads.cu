// show: profile
// One warp reads a float4 for each lane from shared memory, in five patterns.
#include <course/check.hpp>

__global__ void read_fours(float* sums) {
  __shared__ float4 fours[32];
  const int lane = threadIdx.x;
  fours[lane] = make_float4(lane, 1, 2, 3);
  __syncwarp();
  const float4 all_differ = fours[lane];
  const float4 eight_in_turn = fours[lane % 8];
  const float4 pairs = fours[lane / 2];
  const float4 pairs_two_apart = fours[lane / 4 * 2 + lane % 2];
  const float4 all_alike = fours[0];
  sums[lane] = all_differ.x + eight_in_turn.x + pairs.x + pairs_two_apart.x + all_alike.x;
}

int main() {
  float* sums = nullptr;
  CUDA_CHECK(cudaMalloc(&sums, 32 * sizeof(float)));
  read_fours<<<1, 32>>>(sums);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(sums));
}
