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
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  cudaMemPool_t pool = nullptr;
  CUDA_CHECK(cudaMemPoolCreate(&pool, &properties));

  // The call takes a void*, so the compiler cannot check that this has 64 bits.
  std::uint64_t threshold = kept_bytes;
  CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
  return pool;
}

void queue_sharpen(const float* in, float* out, int n, cudaMemPool_t pool, cudaStream_t blur_stream,
                   cudaStream_t out_stream) {
  const int blocks = (n + 255) / 256;
  float* blurred = nullptr;
  for (int pass = 0; pass < 3; ++pass) {
    float* next = nullptr;
    CUDA_CHECK(cudaMallocFromPoolAsync(&next, n * sizeof(float), pool, blur_stream));
    blur_kernel<<<blocks, 256, 0, blur_stream>>>(pass == 0 ? in : blurred, next, n);
    // That launch has not run yet, but the free is behind it. The next pass can have these bytes.
    if (pass > 0) CUDA_CHECK(cudaFreeAsync(blurred, blur_stream));
    blurred = next;
  }

  cudaEvent_t is_blurred = nullptr;
  CUDA_CHECK(cudaEventCreateWithFlags(&is_blurred, cudaEventDisableTiming));
  CUDA_CHECK(cudaEventRecord(is_blurred, blur_stream));
  CUDA_CHECK(cudaStreamWaitEvent(out_stream, is_blurred));
  CUDA_CHECK(cudaEventDestroy(is_blurred));

  sharpen_kernel<<<blocks, 256, 0, out_stream>>>(in, blurred, out, n);
  CUDA_CHECK(cudaGetLastError());
  // In the stream of its last use, which is not the one that allocated it.
  CUDA_CHECK(cudaFreeAsync(blurred, out_stream));
}
