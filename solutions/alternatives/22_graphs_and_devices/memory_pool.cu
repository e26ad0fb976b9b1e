// One allocation with two halves, between which the signal goes back and forth.
#include "memory_pool.hpp"

#include <course/check.hpp>

__global__ void blur_kernel(const float* from, float* to, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = (from[max(i - 1, 0)] + 2 * from[i] + from[min(i + 1, n - 1)]) / 4;
}

__global__ void sharpen_kernel(const float* in, const float* blurred, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 2 * in[i] - blurred[i];
}

cudaMemPool_t make_pool(int device, std::size_t kept_bytes) {
  cudaMemPoolProps wanted{};
  wanted.allocType = cudaMemAllocationTypePinned;
  wanted.location = {cudaMemLocationTypeDevice, device};
  cudaMemPool_t made = nullptr;
  CUDA_CHECK(cudaMemPoolCreate(&made, &wanted));
  CUDA_CHECK(cudaMemPoolSetAttribute(made, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
  return made;
}

void queue_sharpen(const float* in, float* out, int n, cudaMemPool_t pool, cudaStream_t blur_stream,
                   cudaStream_t out_stream) {
  float* low = nullptr;
  CUDA_CHECK(cudaMallocAsync(&low, 2 * sizeof(float) * n, pool, blur_stream));
  float* const high = low + n;
  const int blocks = (n - 1) / 128 + 1;
  blur_kernel<<<blocks, 128, 0, blur_stream>>>(in, low, n);
  blur_kernel<<<blocks, 128, 0, blur_stream>>>(low, high, n);
  blur_kernel<<<blocks, 128, 0, blur_stream>>>(high, low, n);

  cudaEvent_t baton = nullptr;
  CUDA_CHECK(cudaEventCreate(&baton));
  CUDA_CHECK(cudaEventRecord(baton, blur_stream));
  CUDA_CHECK(cudaStreamWaitEvent(out_stream, baton));
  sharpen_kernel<<<blocks, 128, 0, out_stream>>>(in, low, out, n);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFreeAsync(low, out_stream));
  CUDA_CHECK(cudaEventDestroy(baton));
}
