// Twelve customers each want one of four tills. Each finds its place in that till's queue.
#include <course/check.hpp>
#include <cstdio>

constexpr int kCustomers = 12;

// [kernel]
__global__ void queue_up(const int* wanted, int* ahead, int* length) {
  const int lane = threadIdx.x;
  const unsigned same = __match_any_sync(0xfff, wanted[lane]);
  ahead[lane] = __popc(same & ((1u << lane) - 1));
  length[lane] = __popc(same);
}
// [kernel]

int main() {
  const int wanted[kCustomers] = {2, 0, 2, 3, 0, 2, 1, 3, 2, 0, 0, 2};
  int* rows = nullptr;
  CUDA_CHECK(cudaMallocManaged(&rows, 3 * sizeof wanted));
  for (int i = 0; i < kCustomers; ++i) rows[i] = wanted[i];
  queue_up<<<1, kCustomers>>>(rows, rows + kCustomers, rows + 2 * kCustomers);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  const char* const names[] = {"wanted", "ahead", "length"};
  for (int row = 0; row < 3; ++row) {
    std::printf("%-7s", names[row]);
    for (int i = 0; i < kCustomers; ++i) std::printf("%3d", rows[row * kCustomers + i]);
    std::printf("\n");
  }
  CUDA_CHECK(cudaFree(rows));
}
