// nvcc: -gencode=arch=compute_90a,code=sm_90a
#include <cstdint>
#include <cstdio>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

__device__ uint64_t describe(const void *start) {
    uint64_t address = __cvta_generic_to_shared(start);
    return (address & 0x3ffff) >> 4 | (128ull >> 4) << 16 | (256ull >> 4) << 32;
}

// Multiplies ones by twos, and rounds the sums to halves once the work has been committed.
__global__ void multiply(half2 *out) {
    __shared__ alignas(128) half a[64 * 16], b[8 * 16];
    for (int i = threadIdx.x; i < 64 * 16; i += 128) a[i] = 1.0f;
    b[threadIdx.x] = 2.0f;
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncthreads();
    float c[4] = {};
    asm volatile("wgmma.fence.sync.aligned;" : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) :: "memory");
    asm volatile("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %5, 1, 1, 1, 0, 0;"
                 : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "l"(describe(a)), "l"(describe(b)));
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    out[threadIdx.x] = __floats2half2_rn(c[0], c[1]); // <- race
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
}

int main() {
    half2 *d_out, first = {};
    cudaMalloc(&d_out, 128 * sizeof(half2));
    multiply<<<1, 128>>>(d_out);
    cudaError_t status = cudaMemcpy(&first, d_out, sizeof(first), cudaMemcpyDeviceToHost);
    printf("%s: %g expected 32\n", cudaGetErrorName(status), float(first.x));
    cudaFree(d_out);
    return status != cudaSuccess;
}
