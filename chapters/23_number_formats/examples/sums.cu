// expect: half-overflow
// Two ways in which arithmetic on narrow numbers goes wrong.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <course/check.hpp>
#include <cstdio>

// [rain]
template <typename Total>
__global__ void add_up_rain(int days) {
  const half daily = 1.5f;
  Total total = 0.0f;
  for (int day = 0; day < days; ++day) total += Total(daily);
  printf("%g\n", static_cast<float>(total));
}
// [rain]

// [distance]
__global__ void distance(half east, half north) {
  const half square = east * east + north * north;  // Wrong: 500 fits, but its square does not.
  printf("%g\n", sqrtf(__half2float(square)));
}
// [distance]

template <typename Total>
void show_rain(const char* name) {
  std::printf("3650 days of 1.5 mm, added up in a %-6s ", name);
  add_up_rain<Total><<<1, 1>>>(3650);
  CUDA_CHECK(cudaDeviceSynchronize());
}

int main() {
  std::puts("[1]");
  show_rain<float>("float:");
  show_rain<half>("half:");
  show_rain<__nv_bfloat16>("bf16:");
  std::puts("[2]");
  distance<<<1, 1>>>(__float2half(300), __float2half(400));
  CUDA_CHECK(cudaDeviceSynchronize());
}
