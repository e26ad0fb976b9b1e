// The way of the third hint: a thread for each entry, which searches for its row.
#include "spmv_csr.hpp"

#include <course/check.hpp>

__device__ int row_of(const CsrMatrix& a, int k) {
  int low = 0;
  for (int high = a.rows; high - low > 1;) {
    const int middle = (low + high) / 2;
    if (a.row_starts[middle] <= k) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

__global__ void multiply(CsrMatrix a, const float* x, float* y) {
  const int k = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x % 32;
  const int row = k < a.entries ? row_of(a, k) : -1;
  float sum = k < a.entries ? a.values[k] * x[a.columns[k]] : 0;
  for (int distance = 1; distance < 32; distance *= 2) {
    const float other_sum = __shfl_up_sync(~0U, sum, distance);
    const int other_row = __shfl_up_sync(~0U, row, distance);
    if (lane >= distance && other_row == row) sum += other_sum;
  }
  const int next_row = __shfl_down_sync(~0U, row, 1);
  if (row >= 0 && (lane == 31 || next_row != row)) atomicAdd(&y[row], sum);
}

void spmv_csr(CsrMatrix a, const float* x, float* y, int*) {
  if (a.rows == 0) return;
  CUDA_CHECK(cudaMemset(y, 0, a.rows * sizeof(float)));
  multiply<<<a.entries / 256 + 1, 256>>>(a, x, y);
  CUDA_CHECK(cudaGetLastError());
}
