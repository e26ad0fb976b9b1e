// NumPy knows only the host's memory. These let it use memory that kernels can reach too.
#include <cuda_runtime.h>

extern "C" void* allocate(size_t bytes) {
  void* memory = nullptr;
  return cudaMallocManaged(&memory, bytes) == cudaSuccess ? memory : nullptr;
}

extern "C" cudaError_t wait_for_device() { return cudaDeviceSynchronize(); }

extern "C" cudaError_t release(void* memory) { return cudaFree(memory); }
