// Eight lanes sort eight keys by comparing neighbours, and print them after each stage.
#include <course/check.hpp>
#include <cstdio>

constexpr int kKeys = 8;

// [kernel]
__global__ void sort_by_neighbours(int* rows) {
  const int lane = threadIdx.x;
  int key = rows[lane];
  for (int stage = 0; stage < kKeys; ++stage) {
    // A lane at either end may have nobody to pair with. It is then its own partner.
    const int beside = (lane + stage) % 2 == 0 ? lane + 1 : lane - 1;
    const int partner = min(max(beside, 0), kKeys - 1);
    const int other = __shfl_sync(0xff, key, partner);
    key = lane < partner ? min(key, other) : max(key, other);
    rows += kKeys;  // Only so that we can watch.
    rows[lane] = key;
  }
}
// [kernel]

int main() {
  const int keys[kKeys] = {9, 4, 7, 2, 8, 6, 3, 1};
  int* rows = nullptr;
  CUDA_CHECK(cudaMallocManaged(&rows, (kKeys + 1) * sizeof keys));
  for (int i = 0; i < kKeys; ++i) rows[i] = keys[i];
  sort_by_neighbours<<<1, kKeys>>>(rows);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  for (int stage = 0; stage <= kKeys; ++stage) {
    std::printf(stage == 0 ? "at the start " : "after stage %d", stage);
    for (int i = 0; i < kKeys; ++i) std::printf("%3d", rows[stage * kKeys + i]);
    std::printf("\n");
  }
  CUDA_CHECK(cudaFree(rows));
}
