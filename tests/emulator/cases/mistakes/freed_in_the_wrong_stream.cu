// says: memory is freed while another stream may still be using it
__global__ void store(int *x) { x[threadIdx.x] = 1; }

int main() {
    cudaStream_t first, second;
    cudaEvent_t done;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&done);
    int *x[5];
    for (int *&each : x) cudaMallocAsync(&each, 32 * sizeof(int), first);

    store<<<1, 32, 0, first>>>(x[0]);
    cudaFreeAsync(x[0], first);

    store<<<1, 32, 0, first>>>(x[1]);
    cudaEventRecord(done, first);
    cudaStreamWaitEvent(second, done);
    cudaFreeAsync(x[1], second);

    store<<<1, 32, 0, first>>>(x[2]);
    cudaStreamSynchronize(first);
    cudaFreeAsync(x[2], second);

    store<<<1, 32, 0, first>>>(x[3]);
    cudaFreeAsync(x[3], 0);

    store<<<1, 32, 0, first>>>(x[4]);
    cudaFreeAsync(x[4], second); // <- race
    cudaDeviceSynchronize();
}
