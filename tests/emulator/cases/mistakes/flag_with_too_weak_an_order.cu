// says: load it with acquire
__device__ int flags[4], letters[4], sink;

__device__ void post(int* flag, int order) {
    if (order == __NV_ATOMIC_RELEASE) __threadfence();
    __nv_atomic_store_n(flag, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
}

__device__ void glimpse(int* flag) {
    while (__nv_atomic_load_n(flag, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE) == 0) {}
}

__device__ void acquire(int* flag) {
    while (__nv_atomic_load_n(flag, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE) == 0) {}
}

__global__ void no_release() {
    if (blockIdx.x == 0) {
        letters[0] = 1; // <- race
        post(flags, __NV_ATOMIC_RELAXED);
    } else {
        acquire(flags);
        sink = letters[0];
    }
}

__global__ void no_acquire() {
    if (blockIdx.x == 0) {
        letters[1] = 1; // <- race
        post(flags + 1, __NV_ATOMIC_RELEASE);
    } else {
        glimpse(flags + 1);
        sink = letters[1];
    }
}

__global__ void fence_too_soon() {
    if (blockIdx.x == 0) {
        letters[2] = 1; // <- race
        post(flags + 2, __NV_ATOMIC_RELEASE);
    } else {
        __threadfence();
        glimpse(flags + 2);
        sink = letters[2];
    }
}

__global__ void fence_in_place_of_acquire() {
    if (blockIdx.x == 0) {
        letters[3] = 1;
        post(flags + 3, __NV_ATOMIC_RELEASE);
    } else {
        glimpse(flags + 3);
        __threadfence();
        sink = letters[3];
    }
}

int main() {
    no_release<<<2, 1>>>();
    no_acquire<<<2, 1>>>();
    fence_too_soon<<<2, 1>>>();
    fence_in_place_of_acquire<<<2, 1>>>();
    cudaDeviceSynchronize();
}
