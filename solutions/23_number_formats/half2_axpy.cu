#include "half2_axpy.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;

// One pair would meet the task. Four make the widest load that there is, like a float4. They are
// kept as bare bits, because nvcc copies an array of half2 one pair at a time.
struct alignas(16) Eight {
  __half2_raw pairs[4];
};

__global__ void axpy_kernel(half a, const half* x, half* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 8) {
    const Eight xs = reinterpret_cast<const Eight*>(x)[i];
    Eight ys = reinterpret_cast<const Eight*>(y)[i];
    const half2 both = __half2half2(a);
    for (int k = 0; k < 4; ++k) ys.pairs[k] = __hfma2(both, half2(xs.pairs[k]), half2(ys.pairs[k]));
    reinterpret_cast<Eight*>(y)[i] = ys;
  }
  // Up to seven are left over, and the first threads take one each.
  const int single = n / 8 * 8 + i;
  if (single < n) y[single] = __hfma(a, x[single], y[single]);
}

void half2_axpy(half a, const half* x, half* y, int n) {
  // There is always a block, even if all the elements are left over.
  axpy_kernel<<<n / 8 / kThreads + 1, kThreads>>>(a, x, y, n);
  CUDA_CHECK(cudaGetLastError());
}
