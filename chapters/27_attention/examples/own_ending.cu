// expect: divergent-barrier
// Each runner counts the earlier ones who were faster. Its loop over tiles ends at its own place.
#include <course/check.hpp>

constexpr int kTile = 32;
constexpr int kRunners = 64;

// [kernel]
__global__ void count_faster(const int* times, int* faster) {
  __shared__ int tile[kTile];
  const int i = threadIdx.x;
  int count = 0;
  for (int start = 0; start <= i; start += kTile) {  // Wrong: `i` differs between threads.
    if (i < kTile) tile[i] = times[start + i];
    __syncthreads();
    for (int j = 0; j < kTile; ++j) count += start + j < i && tile[j] < times[i];
    __syncthreads();
  }
  faster[i] = count;
}
// [kernel]

int main() {
  int* memory = nullptr;
  CUDA_CHECK(cudaMallocManaged(&memory, 2 * kRunners * sizeof(int)));
  for (int i = 0; i < kRunners; ++i) memory[i] = i * 37 % 101;
  count_faster<<<1, kRunners>>>(memory, memory + kRunners);
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(memory));
}
