// expect: invalid-call
// Has cuBLAS work out what three recipes cost: once rightly, and twice wrongly.
#include <cublas_v2.h>

#include <algorithm>
#include <course/check.hpp>
#include <cstdio>

void print(cublasStatus_t status, const float* costs) {
  CUDA_CHECK(cudaDeviceSynchronize());
  std::printf("%s: %g %g %g\n", cublasGetStatusName(status), costs[0], costs[1], costs[2]);
}

int main() {
  // [data]
  // Row-major: a row for each cake, with its eggs and its cups of flour.
  const float host_recipes[3][2] = {{1, 2}, {3, 4}, {5, 6}};
  const float host_prices[2] = {10, 1};
  // [data]
  float* recipes = nullptr;
  CUDA_CHECK(cudaMallocManaged(&recipes, 11 * sizeof(float)));
  float* const prices = recipes + 6;
  float* const costs = prices + 2;
  for (int i = 0; i < 6; ++i) recipes[i] = host_recipes[i / 2][i % 2];
  std::copy_n(host_prices, 2, prices);
  cublasHandle_t handle = nullptr;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) return 1;

  std::printf("[1]\n");
  // [right]
  const float alpha = 1;  // costs = alpha * product + beta * costs
  const float beta = 0;
  // cuBLAS sees 2 rows and 3 columns, which start 2 floats apart. We want the transpose of that.
  cublasStatus_t status =
      cublasSgemv(handle, CUBLAS_OP_T, 2, 3, &alpha, recipes, 2, prices, 1, &beta, costs, 1);
  // [right]
  print(status, costs);

  std::printf("[2]\n");
  // [wrong]
  status = cublasSgemv(handle, CUBLAS_OP_N, 3, 2, &alpha, recipes, 3, prices, 1, &beta, costs, 1);
  print(status, costs);
  status = cublasSgemv(handle, CUBLAS_OP_N, 3, 2, &alpha, recipes, 2, prices, 1, &beta, costs, 1);
  print(status, costs);
  // [wrong]

  cublasDestroy(handle);
  CUDA_CHECK(cudaFree(recipes));
}
