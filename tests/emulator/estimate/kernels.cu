#include "kernels.hpp"

#include <array>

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

template <Step kStep>
__global__ void chain(float* out, float factor) {
  float x = threadIdx.x;
  for (int k = 0; k < 128; ++k) {
    if constexpr (kStep == Step::Multiply) x = x * factor + 1;
    if constexpr (kStep == Step::Divide) x = factor / x + 1;
    if constexpr (kStep == Step::Halve) x = x / 2 + factor;
    if constexpr (kStep == Step::Sine) x = sinf(x) + 1;
    if constexpr (kStep == Step::FastSine) x = __sinf(x) + 1;
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

// The remainder hides from a compiler that a lane's words lie side by side.
__global__ void row_reads(float* out, bool wraps) {
  __shared__ float tile[1024];
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) tile[i] = 1;
  __syncthreads();
  const unsigned first = threadIdx.x % 16 * 32;
  float sum = 0;
  if (wraps) {
    for (int k = 0; k < 32; ++k) sum += tile[(first + k) % 1000];
  } else {
    for (int k = 0; k < 32; ++k) sum += tile[first + k];
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void number(int* out) { out[blockIdx.x] = blockIdx.x; }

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

void launch_row_reads(bool wraps) {
  const Floats out(132 * 256);
  row_reads<<<132, 256>>>(out.data, wraps);
}

void launch_chain(Step step) {
  const Floats out(132 * 1024);
  const std::array kernels{chain<Step::Multiply>, chain<Step::Divide>, chain<Step::Halve>,
                           chain<Step::Sine>, chain<Step::FastSine>};
  kernels.at(static_cast<int>(step))<<<132, 1024>>>(out.data, 0.5f);
}

std::vector<int> launch_numbering(int blocks) {
  const Floats out(blocks);
  number<<<blocks, 1>>>(reinterpret_cast<int*>(out.data));
  std::vector<int> numbers(blocks);
  cudaMemcpy(numbers.data(), out.data, blocks * sizeof(int), cudaMemcpyDeviceToHost);
  return numbers;
}

void launch_atomics(int counters) {
  const Floats totals(counters);
  atomics<<<256, 256>>>(totals.data, counters);
}
