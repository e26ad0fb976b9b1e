/// @file
/// An operator that NumPy or PyTorch can call on its tensors, just as they lie in memory.
#pragma once

#include <cuda_runtime.h>

/// A matrix that someone else owns. Its element in column `x` of row `y` is
/// `data[y * row_stride + x * column_stride]`. A stride may be 0, or negative.
struct View {
  const float* data;        ///< Column 0 of row 0, in memory that the device can reach.
  long long row_stride;     ///< In elements.
  long long column_stride;  ///< In elements.
};

/// The gated activation SwiGLU. For each element `g` of `gate`, and `u` at the same place in `up`,
/// the result is `g / (1 + exp(-g)) * u`.
///
/// For full marks it queues one kernel in `stream`, and does not allocate, copy or wait. Where both
/// column strides are 1, its global accesses are coalesced. It never ends the program.
///
/// @param gate A view of `height` rows and `width` columns.
/// @param up Another, with strides of its own.
/// @param out Device memory for `height` rows of `width` floats, with no gaps.
/// @param width The number of columns, which may be 0.
/// @param height The number of rows, which may be 0, or more than a grid's 65535.
/// @param stream Where the caller queues its own work.
/// @return The launch's error, or `cudaSuccess`.
extern "C" cudaError_t python_op(View gate, View up, float* out, int width, int height,
                                 cudaStream_t stream);
