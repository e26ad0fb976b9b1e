// The answers to the lesson's questions.
#include <algorithm>
#include <course/check.hpp>
#include <cstdio>
#include <cstring>
#include <vector>

__device__ void order(int& low, int& high) {
  const int smaller = min(low, high);
  high = max(low, high);
  low = smaller;
}

// [1]
__device__ void sort_four(int& a, int& b, int& c, int& d) {
  order(a, b);
  order(c, d);
  order(a, c);
  order(b, d);
}
// [1]

// Thread t tries the four bits of t.
__global__ void try_all(bool* fails) {
  const int t = threadIdx.x;
  int a = t >> 3;
  int b = t >> 2 & 1;
  int c = t >> 1 & 1;
  int d = t & 1;
  sort_four(a, b, c, d);
  fails[t] = a > b || b > c || c > d;
}

unsigned bits_of(float value) {
  unsigned bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

unsigned key_of(float value) {
  const unsigned bits = bits_of(value);
  return bits >> 31 == 1 ? ~bits : bits | 0x80000000;
}

void print_sorted(const char* name, unsigned (*key)(float)) {
  std::vector<float> values = {3, -1, 0.5f, -8, 20, -2};
  std::sort(values.begin(), values.end(), [&](float a, float b) { return key(a) < key(b); });
  std::printf("%-16s", name);
  for (const float value : values) std::printf("%5g", value);
  std::printf("\n");
}

int main() {
  bool* fails = nullptr;
  CUDA_CHECK(cudaMallocManaged(&fails, 16 * sizeof(bool)));
  try_all<<<1, 16>>>(fails);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("[1]\n");
  for (int t = 0; t < 16; ++t) {
    if (fails[t]) std::printf("fails on %d %d %d %d\n", t >> 3, t >> 2 & 1, t >> 1 & 1, t & 1);
  }
  CUDA_CHECK(cudaFree(fails));

  std::printf("[2]\n");
  const int a[] = {2, 5, 5, 9};
  const int b[] = {1, 5, 6};
  for (int k = 0, i = 0; k <= 7; ++k) {
    std::printf("%d ", i);
    i += k - i == 3 || (i < 4 && a[i] <= b[k - i]);
  }

  std::printf("\n[3]\n");
  print_sorted("by their bits", bits_of);
  print_sorted("with the flips", key_of);
}
