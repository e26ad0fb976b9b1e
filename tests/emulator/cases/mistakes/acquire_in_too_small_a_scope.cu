// says: load it with acquire
__device__ int flags[2], values[2], seen[2];

template <int kWhich>
__device__ void publish() {
    values[kWhich] = 7; // <- race
    asm volatile("st.release.gpu.u32 [%0], 1;" : : "l"(&flags[kWhich]) : "memory");
}

template <int kWhich>
__device__ void await_in_block() {
    int flag = 0;
    while (flag == 0) asm volatile("ld.acquire.cta.u32 %0, [%1];" : "=r"(flag) : "l"(&flags[kWhich]) : "memory");
}

__global__ void between_warps() {
    if (threadIdx.x == 0) publish<0>();
    if (threadIdx.x != 32) return;
    await_in_block<0>();
    seen[0] = values[0];
}

__global__ void between_blocks() {
    if (blockIdx.x == 0) return publish<1>();
    await_in_block<1>();
    seen[1] = values[1];
}

int main() {
    between_warps<<<1, 64>>>();
    between_blocks<<<2, 1>>>();
    cudaDeviceSynchronize();
}
