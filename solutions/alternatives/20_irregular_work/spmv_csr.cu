// Sorts the rows by size: a thread sums a short one, and lists a long one for a whole block.
#include "spmv_csr.hpp"

#include <course/check.hpp>

constexpr int kThreads = 256;
constexpr int kShort = 16;

__device__ float add_up(const CsrMatrix& a, const float* x, int from, int end, int stride) {
  float sum = 0;
  for (int k = from; k < end; k += stride) sum += a.values[k] * x[a.columns[k]];
  return sum;
}

__global__ void short_rows(CsrMatrix a, const float* x, float* y, int* count, int* list) {
  const int row = blockIdx.x * kThreads + threadIdx.x;
  if (row >= a.rows) return;
  const int start = a.row_starts[row];
  const int end = a.row_starts[row + 1];
  const bool is_short = end - start <= kShort;
  y[row] = is_short ? add_up(a, x, start, end, 1) : 0;
  if (!is_short) list[atomicAdd(count, 1)] = row;
}

__global__ void long_rows(CsrMatrix a, const float* x, float* y, const int* count,
                          const int* list) {
  const int listed = *count;
  for (int i = blockIdx.x; i < listed; i += gridDim.x) {
    const int row = list[i];
    float sum = add_up(a, x, a.row_starts[row] + threadIdx.x, a.row_starts[row + 1], kThreads);
    for (int apart = 16; apart > 0; apart /= 2) sum += __shfl_down_sync(~0U, sum, apart);
    if (threadIdx.x % 32 == 0) atomicAdd(&y[row], sum);
  }
}

void spmv_csr(CsrMatrix a, const float* x, float* y, int* scratch) {
  CUDA_CHECK(cudaMemset(scratch, 0, sizeof(int)));
  short_rows<<<a.rows / kThreads + 1, kThreads>>>(a, x, y, scratch, scratch + 1);
  long_rows<<<a.entries / 1024 + 1, kThreads>>>(a, x, y, scratch, scratch + 1);
  CUDA_CHECK(cudaGetLastError());
}
