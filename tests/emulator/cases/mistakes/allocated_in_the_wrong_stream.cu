// says: memory is used before its stream may have allocated it
__global__ void store(int *x) { x[threadIdx.x] = 1; }

int main() {
    cudaStream_t first, second;
    cudaEvent_t done;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&done);
    int *x[5];

    cudaMallocAsync(&x[0], 32 * sizeof(int), first);
    cudaEventRecord(done, first);
    cudaStreamWaitEvent(second, done);
    store<<<1, 32, 0, second>>>(x[0]);

    cudaMallocAsync(&x[1], 32 * sizeof(int), first);
    cudaStreamSynchronize(first);
    store<<<1, 32, 0, second>>>(x[1]);

    cudaMallocAsync(&x[2], 32 * sizeof(int), first);
    store<<<1, 32>>>(x[2]);

    cudaMallocAsync(&x[3], 32 * sizeof(int), 0);
    store<<<1, 32, 0, second>>>(x[3]);

    cudaMallocAsync(&x[4], 32 * sizeof(int), first);
    store<<<1, 32, 0, second>>>(x[4]); // <- race
    cudaDeviceSynchronize();
    for (int *each : x) cudaFree(each);
}
