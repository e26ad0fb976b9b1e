#include "cublas_row_major.hpp"

// Computes c = on_a(a) on_b(b) + beta c. cuBLAS sees the transpose of each matrix, and the
// transpose of a product is the product of the transposes in the other order. So b goes first.
cublasStatus_t row_major_product(cublasHandle_t handle, cublasOperation_t on_a, Matrix a,
                                 cublasOperation_t on_b, Matrix b, float beta, Matrix c) {
  const float alpha = 1;
  const int terms = on_a == CUBLAS_OP_N ? a.columns : a.rows;
  return cublasSgemm(handle, on_b, on_a, c.columns, c.rows, terms, &alpha, b.cells, b.stride,
                     a.cells, a.stride, &beta, c.cells, c.stride);
}

cublasStatus_t multiply(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  return row_major_product(handle, CUBLAS_OP_N, a, CUBLAS_OP_N, b, 0, c);
}

cublasStatus_t multiply_by_transpose(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  return row_major_product(handle, CUBLAS_OP_N, a, CUBLAS_OP_T, b, 0, c);
}

cublasStatus_t add_transpose_times(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  return row_major_product(handle, CUBLAS_OP_T, a, CUBLAS_OP_N, b, 1, c);
}
