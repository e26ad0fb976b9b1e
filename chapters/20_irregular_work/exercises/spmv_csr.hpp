/// @file
/// Multiply a sparse matrix by a vector, and stay fast when its rows differ in length.
#pragma once

/// A matrix of compressed sparse rows. Row `r` has the entries from `row_starts[r]` up to, but not
/// including, `row_starts[r + 1]`. A row may be empty, or hold all the entries. Its columns may
/// come in any order. The pointers are to device memory, and are multiples of 16.
struct CsrMatrix {
  int rows;               ///< From 0 to 2^28.
  int entries;            ///< From 0 to 2^30.
  const int* row_starts;  ///< `rows + 1` places. The first is 0, and the last is `entries`.
  const int* columns;     ///< Each entry's column.
  const float* values;    ///< Each entry's value.
};

/// The ints of scratch memory that spmv_csr() is given.
constexpr int spmv_scratch_size(int rows, int entries) { return rows + entries / 16 + 4096; }

/// Computes `y = a x`: `y[r]` is the sum of `values[k] * x[columns[k]]` over the entries `k` of row
/// `r`, added in any order. An empty row gives 0. One row's terms must not affect another's sum,
/// even by rounding. The function need not wait for its kernels.
///
/// For full marks:
///
/// - Where most rows have up to 3 entries and a few have 128, on average at least 16 lanes of a
///   warp are at work, and there are at most `entries / 2` global load requests.
/// - Where one row has 32768 entries, the longest chain is at most 1500.
///
/// @param a The matrix.
/// @param x Device memory holding a float for each column.
/// @param y Device memory for `a.rows` floats. It may hold anything at the start.
/// @param scratch Device memory for `spmv_scratch_size(a.rows, a.entries)` ints, to use as you
///   like. It may hold anything at the start.
void spmv_csr(CsrMatrix a, const float* x, float* y, int* scratch);
