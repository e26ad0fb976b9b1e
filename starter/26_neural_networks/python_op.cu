// For each element g of `gate`, and u at the same place in `up`, store g / (1 + exp(-g)) * u.
//
// `out` has `height` rows of `width` floats, with no gaps. The inputs are views: column x of row y
// is data[y * row_stride + x * column_stride], and a stride may be 0 or negative. There may be no
// elements at all, or more than 65535 rows.
//
// For full marks, queue one kernel in `stream`, coalesced where the column strides are 1. Do not
// allocate, copy or wait, and never end the program: it is somebody's Python.
#include "python_op.hpp"

__global__ void swiglu(View gate, View up, float* out, int width, int height) {
  // TODO: Store this thread's element of `out`.
}

extern "C" cudaError_t python_op(View gate, View up, float* out, int width, int height,
                                 cudaStream_t stream) {
  // TODO: Launch `swiglu`, and return the launch's error.
  return cudaErrorNotSupported;
}
