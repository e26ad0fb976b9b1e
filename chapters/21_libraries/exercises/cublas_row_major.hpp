/// @file
/// Have cuBLAS multiply row-major matrices where they lie.
// may use: cuBLAS
#pragma once

#include <cublas_v2.h>

/// A row-major matrix in device memory, which may be a part of a wider one. The cell in row `r` and
/// column `c` is `cells[r * stride + c]`. What lies between the rows must be left alone.
struct Matrix {
  float* cells;  ///< The first cell.
  int rows;      ///< At least 1.
  int columns;   ///< At least 1.
  int stride;    ///< The floats from the start of one row to the next; at least `columns`.
};

/// Computes `c = a b`. At the start `c` may hold anything.
///
/// Each of the three functions makes one call of cuBLAS, with the caller's `handle`, and returns
/// its status. It launches no kernel of its own, allocates nothing, and need not wait. The shapes
/// fit, and `c` overlaps neither `a` nor `b`.
cublasStatus_t multiply(cublasHandle_t handle, Matrix a, Matrix b, Matrix c);

/// Computes `c = a transpose(b)`: each cell is the dot product of a row of `a` and a row of `b`.
cublasStatus_t multiply_by_transpose(cublasHandle_t handle, Matrix a, Matrix b, Matrix c);

/// Computes `c += transpose(a) b`: each cell gains the dot product of a column of `a` and a column
/// of `b`.
cublasStatus_t add_transpose_times(cublasHandle_t handle, Matrix a, Matrix b, Matrix c);
