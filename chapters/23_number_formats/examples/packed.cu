// Small whole numbers that share a word.
#include <course/check.hpp>
#include <cstdio>

// [fields]
__global__ void show_moves(unsigned moves) {
  const int k = threadIdx.x;
  const unsigned bits = (moves >> 4 * k) & 0xf;
  const int move = static_cast<int>(moves << (28 - 4 * k)) >> 28;
  printf("field %d has the bits of %2u, and means %2d\n", k, bits, move);
}
// [fields]

// [bill]
__global__ void show_bill() {
  const char4 bought = make_char4(2, 1, -1, 3);  // One thing was brought back.
  const char4 prices = make_char4(10, 25, 40, 5);
  const int postage = 100;
  printf("%d\n", __dp4a(bought, prices, postage));
}
// [bill]

int main() {
  std::puts("[1]");
  show_moves<<<1, 4>>>(0x87f3);
  CUDA_CHECK(cudaDeviceSynchronize());
  std::puts("[2]");
  show_bill<<<1, 1>>>();
  CUDA_CHECK(cudaDeviceSynchronize());
}
