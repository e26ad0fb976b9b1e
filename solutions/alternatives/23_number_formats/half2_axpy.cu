// Pairs in a grid-stride loop, with the arithmetic in floats, and a launch for an odd last element.
#include "half2_axpy.hpp"

#include <course/check.hpp>

__global__ void update_pairs(float a, const half2* x, half2* y, int pairs) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < pairs; i += gridDim.x * blockDim.x) {
    const half2 xs = x[i];
    const half2 ys = y[i];
    const float2 u = __half22float2(xs);
    const float2 v = __half22float2(ys);
    y[i] = __floats2half2_rn(a * u.x + v.x, a * u.y + v.y);
  }
}

__global__ void update_one(half a, const half* x, half* y) { *y += a * *x; }

void half2_axpy(half a, const half* x, half* y, int n) {
  update_pairs<<<n / 1024 + 1, 128>>>(__half2float(a), reinterpret_cast<const half2*>(x),
                                      reinterpret_cast<half2*>(y), n / 2);
  if (n % 2 != 0) update_one<<<1, 1>>>(a, x + n - 1, y + n - 1);
  CUDA_CHECK(cudaGetLastError());
}
