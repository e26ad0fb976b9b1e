// expect: race
// Watches a pool's accounts, and then frees in the wrong stream.
#include <course/check.hpp>
#include <cstdint>
#include <cstdio>

__global__ void write_draft(char* draft) { draft[threadIdx.x] = 'a'; }

void show(const char* when, cudaMemPool_t pool) {
  std::uint64_t used = 0;
  std::uint64_t reserved = 0;
  CUDA_CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
  CUDA_CHECK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved));
  std::printf("%-21s %2d MiB in use, %2d MiB reserved\n", when, static_cast<int>(used >> 20),
              static_cast<int>(reserved >> 20));
}

// [job]
void do_job(cudaMemPool_t pool, cudaStream_t stream) {
  char* draft = nullptr;
  CUDA_CHECK(cudaMallocFromPoolAsync(&draft, 20 << 20, pool, stream));
  write_draft<<<1, 32, 0, stream>>>(draft);
  show("during the job", pool);
  CUDA_CHECK(cudaFreeAsync(draft, stream));
  CUDA_CHECK(cudaStreamSynchronize(stream));
  show("after the host's wait", pool);
}
// [job]

int main() {
  cudaStream_t stream = nullptr;
  cudaStream_t other = nullptr;
  CUDA_CHECK(cudaStreamCreate(&stream));
  CUDA_CHECK(cudaStreamCreate(&other));

  std::puts("[1]");
  // [create]
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;  // It stays put. This is not host memory.
  properties.location = {cudaMemLocationTypeDevice, 0};
  cudaMemPool_t pool = nullptr;
  CUDA_CHECK(cudaMemPoolCreate(&pool, &properties));
  do_job(pool, stream);

  std::uint64_t keep = UINT64_MAX;
  CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep));
  do_job(pool, stream);
  CUDA_CHECK(cudaMemPoolDestroy(pool));
  // [create]

  std::puts("[2]");
  char* draft = nullptr;
  // [mistake]
  CUDA_CHECK(cudaMallocAsync(&draft, 32, stream));
  write_draft<<<1, 32, 0, stream>>>(draft);
  CUDA_CHECK(cudaFreeAsync(draft, other));  // Wrong: not behind the launch.
  // [mistake]
  CUDA_CHECK(cudaDeviceSynchronize());
}
