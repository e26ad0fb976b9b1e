// Stores numbers in each narrow format, and reads them back.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <cmath>
#include <course/check.hpp>
#include <cstdio>
#include <cstring>

// [kernel]
template <typename Format>
__device__ float stored_as(float value) {
  return static_cast<float>(Format(value));
}

__global__ void show(float value) {
  printf("%11.7g %11.7g %11.7g %11.7g %11.7g\n", value, stored_as<half>(value),
         stored_as<__nv_bfloat16>(value), stored_as<__nv_fp8_e4m3>(value),
         stored_as<__nv_fp8_e5m2>(value));
}
// [kernel]

// Positive numbers are in the order of their bits, so this walks up through all of them.
template <typename Format, typename Bits>
void show_limits(const char* name) {
  const auto value_of = [](Bits bits) {
    Format number;
    std::memcpy(static_cast<void*>(&number), &bits, sizeof(bits));
    return static_cast<float>(number);
  };
  Bits bits = 0;
  while (value_of(bits) <= 1) ++bits;
  const float step = value_of(bits) - 1;
  while (std::isfinite(value_of(bits + 1))) ++bits;
  std::printf("%-6s %10.5g %10.2g %10.2g %13.2g%%\n", name, value_of(bits), value_of(1) / step,
              value_of(1), 100 * step / 2);
}

int main() {
  std::printf("[1]\n%11s %11s %11s %11s %11s\n", "float", "half", "bf16", "e4m3", "e5m2");
  for (const float value : {3.141593f, 0.1f, 1000.0f, 2049.0f, 100000.0f}) show<<<1, 1>>>(value);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());

  std::printf("[2]\n%-6s %10s %10s %10s %14s\n", "", "largest", "normal to", "smallest",
              "worst rounding");
  show_limits<half, unsigned short>("half");
  show_limits<__nv_bfloat16, unsigned short>("bf16");
  show_limits<__nv_fp8_e4m3, unsigned char>("e4m3");
  show_limits<__nv_fp8_e5m2, unsigned char>("e5m2");
}
