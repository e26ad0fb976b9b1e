// Compute y = a x for a sparse matrix. Row r has the entries k from a.row_starts[r] up to, but not
// including, a.row_starts[r + 1], and y[r] is the sum of their a.values[k] * x[a.columns[k]]. There
// are a.rows rows and a.entries entries. Either may be 0, and an empty row gives 0.
//
// `scratch` has room for a.rows + a.entries / 16 + 4096 ints, to use as you like. It and y may hold
// anything at the start. All pointers are to device memory.
//
// For full marks, where most rows are short and a few are long, at least 16 lanes of a warp are at
// work, with at most a.entries / 2 global load requests. With a row of 32768 entries, the longest
// chain is at most 1500.
#include "spmv_csr.hpp"

#include <course/check.hpp>

// TODO: Write the kernels.

void spmv_csr(CsrMatrix a, const float* x, float* y, int* scratch) {
  // TODO: Store each row's sum.
  // TODO: Once that is right, keep the lanes busy however the rows differ in length.
  CUDA_CHECK(cudaGetLastError());
}
