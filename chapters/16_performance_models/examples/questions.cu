// The answers to the lesson's questions.
#include <course/check.hpp>
#include <cstdio>

constexpr double kBytesASecond = 3352e9;
constexpr double kFlopASecond = 66908e9;

// [4]
__global__ void multiply(unsigned side) {
  const unsigned long long late = side * side;
  const unsigned long long early = static_cast<unsigned long long>(side) * side;
  printf("late %llu, early %llu\n", late, early);
}
// [4]

int main() {
  std::printf("[1]\n");
  for (const int flop : {40, 20}) {
    std::printf("%d FLOP each: memory %.2f ms, arithmetic %.2f ms\n", flop,
                8e9 / kBytesASecond * 1000, flop * 1e9 / kFlopASecond * 1000);
  }

  std::printf("[2]\n");
  std::printf("%.0f GB/s\n", 1024 * sizeof(float) / 500e-9 / 1e9);

  std::printf("[3]\n");
  for (int row = 0; row < 8; ++row) std::printf("%d ", 5 ^ row);

  std::printf("\n[4]\n");
  multiply<<<1, 1>>>(65537);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}
