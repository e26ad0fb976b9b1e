// expect: integer-overflow out-of-bounds
// Clears the first byte of each of six ledgers, which lie a gigabyte apart.
#include <cuda_runtime.h>

// [kernels]
__global__ void open_by_block(char* ledgers, int bytes_each) {
  const size_t start = blockIdx.x * bytes_each;  // Wrong: 32 bits, without a sign.
  ledgers[start] = 0;
}

__global__ void open_by_number(char* ledgers, int bytes_each) {
  const int ledger = blockIdx.x;
  const size_t start = ledger * bytes_each;  // Wrong: 32 bits, with a sign.
  ledgers[start] = 0;
}
// [kernels]

int main() {
  constexpr int kBytesEach = 1'000'000'000;
  char* ledgers = nullptr;
  cudaMalloc(&ledgers, size_t{6} * kBytesEach);
  open_by_block<<<6, 1>>>(ledgers, kBytesEach);
  open_by_number<<<4, 1>>>(ledgers, kBytesEach);
  cudaFree(ledgers);
}
