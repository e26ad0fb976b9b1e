// A signal is blurred three times in one stream, and the result is used to sharpen it in another.
// The launches are right, and so is the event. But the temporary arrays come from cudaMalloc, and
// cudaFree makes the host wait for the whole device.
#include "memory_pool.hpp"

#include <course/check.hpp>
#include <cstdint>

__global__ void blur_kernel(const float* from, float* to, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = (from[max(i - 1, 0)] + 2 * from[i] + from[min(i + 1, n - 1)]) / 4;
}

__global__ void sharpen_kernel(const float* in, const float* blurred, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 2 * in[i] - blurred[i];
}

cudaMemPool_t make_pool(int device, std::size_t kept_bytes) {
  // TODO: Create a pool on that device, which keeps up to kept_bytes when the host waits.
  return nullptr;
}

void queue_sharpen(const float* in, float* out, int n, cudaMemPool_t pool, cudaStream_t blur_stream,
                   cudaStream_t out_stream) {
  // TODO: Take the temporary arrays from the pool, and give them back, without making the host wait
  //       or using the default stream. No more than 2 * n floats may be in use at a time.
  const std::size_t bytes = n * sizeof(float);
  float* once = nullptr;
  float* twice = nullptr;
  float* thrice = nullptr;
  CUDA_CHECK(cudaMalloc(&once, bytes));
  CUDA_CHECK(cudaMalloc(&twice, bytes));
  CUDA_CHECK(cudaMalloc(&thrice, bytes));

  const int blocks = (n + 255) / 256;
  blur_kernel<<<blocks, 256, 0, blur_stream>>>(in, once, n);
  blur_kernel<<<blocks, 256, 0, blur_stream>>>(once, twice, n);
  blur_kernel<<<blocks, 256, 0, blur_stream>>>(twice, thrice, n);

  cudaEvent_t is_blurred = nullptr;
  CUDA_CHECK(cudaEventCreateWithFlags(&is_blurred, cudaEventDisableTiming));
  CUDA_CHECK(cudaEventRecord(is_blurred, blur_stream));
  CUDA_CHECK(cudaStreamWaitEvent(out_stream, is_blurred));
  CUDA_CHECK(cudaEventDestroy(is_blurred));

  sharpen_kernel<<<blocks, 256, 0, out_stream>>>(in, thrice, out, n);
  CUDA_CHECK(cudaGetLastError());

  CUDA_CHECK(cudaFree(once));
  CUDA_CHECK(cudaFree(twice));
  CUDA_CHECK(cudaFree(thrice));
}
