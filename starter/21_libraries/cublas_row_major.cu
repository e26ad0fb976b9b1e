// A Matrix is row-major and in device memory: its cell (r, c) is cells[r * stride + c], and
// `stride` may be more than `columns`. Let each function make one call of cuBLAS, with the handle
// that it is given, and return the status. Launch no kernel, and allocate nothing.
#include "cublas_row_major.hpp"

cublasStatus_t multiply(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  // TODO: c = a b
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t multiply_by_transpose(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  // TODO: c = a transpose(b)
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t add_transpose_times(cublasHandle_t handle, Matrix a, Matrix b, Matrix c) {
  // TODO: c += transpose(a) b
  return CUBLAS_STATUS_SUCCESS;
}
