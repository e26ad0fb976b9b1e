// A child process doubles its parent's numbers.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

__global__ void twice(int* values) { values[threadIdx.x] *= 2; }

int main() {
  int ends[2];
  cudaIpcMemHandle_t handle;
  int* values;
  if (pipe(ends) != 0) return 1;
  if (fork() == 0) {
    if (read(ends[0], &handle, sizeof handle) != sizeof handle) _exit(1);
    cudaIpcOpenMemHandle((void**)&values, handle, cudaIpcMemLazyEnablePeerAccess);
    twice<<<1, 3>>>(values);
    cudaDeviceSynchronize();
    _exit(cudaIpcCloseMemHandle(values));
  }
  int host[3] = {1, 20, 300};
  cudaMalloc(&values, sizeof host);
  cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
  cudaIpcGetMemHandle(&handle, values);
  int status = write(ends[1], &handle, sizeof handle);
  wait(&status);
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  printf("status %d: %d %d %d\n", status, host[0], host[1], host[2]);
  cudaFree(values);
}
