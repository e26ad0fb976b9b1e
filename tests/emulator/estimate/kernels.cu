#include "kernels.hpp"

namespace {

struct Floats {
  explicit Floats(size_t count, bool is_zeroed = true) {
    cudaMalloc(&data, count * sizeof(float));
    if (is_zeroed) cudaMemset(data, 0, count * sizeof(float));
  }
  ~Floats() { cudaFree(data); }
  float* data = nullptr;
};

__global__ void nothing() {}

__global__ void copy(const float4* in, float4* out, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    out[i] = in[i];
  }
}

__global__ void column_reads(float* out, int stride) {
  __shared__ float tile[160 * 32];
  for (int i = threadIdx.x; i < 160 * 32; i += blockDim.x) tile[i] = 1;
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 128; ++k) {
    sum += tile[threadIdx.x % 32 * stride + 32 * k];  // The costly line.
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

template <bool kDivides>
__global__ void chain(float* out, float factor) {
  float x = threadIdx.x;
  for (int k = 0; k < 128; ++k) x = kDivides ? factor / x + 1 : x * factor + 1;
  out[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

__global__ void atomics(float* totals, int counters) {
  atomicAdd(&totals[(blockIdx.x * blockDim.x + threadIdx.x) % counters], 1.0f);
}

}  // namespace

void launch_nothing() { nothing<<<1, 32>>>(); }

void launch_copy(int blocks, int threads, int count) {
  // Only a sample can afford a large array, and there it counts as written.
  const bool is_small = count <= 1 << 20;
  const Floats in(4L * count, is_small), out(4L * count, false);
  copy<<<blocks, threads>>>(reinterpret_cast<float4*>(in.data), reinterpret_cast<float4*>(out.data),
                            count);
}

void launch_column_reads(int stride) {
  const Floats out(132 * 256);
  column_reads<<<132, 256>>>(out.data, stride);
}

void launch_chain(bool divides) {
  const Floats out(132 * 1024);
  (divides ? chain<true> : chain<false>)<<<132, 1024>>>(out.data, 0.5f);
}

void launch_atomics(int counters) {
  const Floats totals(counters);
  atomics<<<256, 256>>>(totals.data, counters);
}
