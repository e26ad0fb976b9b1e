// Each product is written out, for the routine that takes its types as arguments.
#include "cublas_row_major.hpp"

constexpr cudaDataType kFloat = CUDA_R_32F;
const float kOne = 1;
const float kZero = 0;

cublasStatus_t multiply(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  return cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, b.columns, a.rows, b.rows, &kOne, b.cells,
                      kFloat, b.stride, a.cells, kFloat, a.stride, &kZero, c.cells, kFloat,
                      c.stride, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t multiply_by_transpose(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  return cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, b.rows, a.rows, b.columns, &kOne, b.cells,
                      kFloat, b.stride, a.cells, kFloat, a.stride, &kZero, c.cells, kFloat,
                      c.stride, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

cublasStatus_t add_transpose_times(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  return cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_T, b.columns, a.columns, b.rows, &kOne,
                      b.cells, kFloat, b.stride, a.cells, kFloat, a.stride, &kOne, c.cells, kFloat,
                      c.stride, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
