// environment: WBW_MACHINE=two_cards
__global__ void fill(int* values) { values[threadIdx.x] = threadIdx.x; }

int main() {
  cudaMemPool_t pool;
  cudaDeviceGetDefaultMemPool(&pool, 0);
  int* values;
  cudaMallocAsync(&values, 32 * sizeof(int), 0);
  const cudaMemAccessDesc rights{{cudaMemLocationTypeDevice, 1}, cudaMemAccessFlagsProtReadWrite};
  cudaMemPoolSetAccess(pool, &rights, 1);
  cudaDeviceSynchronize();
  cudaSetDevice(1);
  fill<<<1, 32>>>(values);
  int last = 0;
  cudaMemcpy(&last, values + 31, sizeof last, cudaMemcpyDeviceToHost);
  cudaFree(values);
  return last != 31;
}
