// What the manual says that these calls refuse. A wrong code ends the program with status 2.
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#define FAILS(error, call) if ((call) != cudaError##error) _exit(2)

__device__ int variable;
__device__ void* kept;
__global__ void keep() { kept = malloc(16); }

int main() {
  int host[64] = {};
  char *device, *managed;
  void* pointer;
  cudaArray_t array;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  const cudaMemLocation card{cudaMemLocationTypeDevice, 0};
  cudaMalloc(&device, 256);
  cudaMallocManaged(&managed, 256);
  cudaMallocArray(&array, &format, 4, 4);

  FAILS(InvalidMemcpyDirection, cudaMemcpyToSymbol(variable, host, 4, 0, cudaMemcpyDeviceToHost));  // <- invalid-copy
  FAILS(InvalidMemcpyDirection, cudaMemcpyFromSymbol(host, variable, 4, 0, cudaMemcpyHostToDevice));  // <- invalid-copy
  FAILS(InvalidMemcpyDirection, cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyHostToHost));  // <- invalid-copy
  FAILS(InvalidMemcpyDirection, cudaMemcpy2DFromArrayAsync(host, 16, array, 0, 0, 16, 4, cudaMemcpyHostToDevice));  // <- invalid-copy
  FAILS(InvalidPitchValue, cudaMemcpy2DToArray(array, 0, 0, host, 4, 16, 4, cudaMemcpyHostToDevice));  // <- invalid-copy
  FAILS(InvalidPitchValue, cudaMemcpy2DAsync(device, 1ull << 32, host, 16, 16, 2, cudaMemcpyHostToDevice));  // <- invalid-copy
  const cudaMemcpy3DParms empty{};
  FAILS(InvalidValue, cudaMemcpy3D(&empty));  // <- invalid-call
  FAILS(InvalidValue, cudaMallocHost(&managed, 4, 64));  // <- invalid-call
  FAILS(InvalidValue, cudaMemPrefetchAsync(managed, 256, card, 1));  // <- invalid-call
  FAILS(InvalidValue, cudaMemAdvise(managed, 256, cudaMemoryAdvise(0), card));  // <- invalid-call
  FAILS(InvalidValue, cudaStreamAttachMemAsync(nullptr, managed, 0, 3));  // <- invalid-call
  FAILS(InvalidValue, cudaDeviceEnablePeerAccess(0, 1));  // <- invalid-call
  cudaTextureObject_t texture;
  const cudaResourceDesc resource{cudaResourceTypeArray, {{array}}};
  cudaTextureDesc sampling;
  memset(&sampling, 7, sizeof sampling);
  FAILS(InvalidValue, cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));  // <- invalid-call
  cudaMemcpy3DParms unlike{array};
  const cudaChannelFormatDesc narrow = cudaCreateChannelDesc<char>();
  cudaMallocArray(&unlike.dstArray, &narrow, 4, 4);
  FAILS(InvalidValue, cudaMemcpy3D(&unlike));  // <- invalid-call
  cudaFreeArray(unlike.dstArray);

  keep<<<1, 1>>>();
  cudaMemcpyFromSymbol(&pointer, kept, sizeof pointer);
  FAILS(InvalidValue, cudaMemcpy(pointer, host, 16, cudaMemcpyHostToDevice));  // <- invalid-copy
  cudaFree(device);
  cudaFree(managed);
  cudaFreeArray(array);
}
