// Run a language model for one token. Model and Layer are in tiny_transformer.hpp.
//
//   x = tokens[token] + positions[position]
//   for each layer:
//       n = normalise(x)
//       keys[position] = key * n
//       values[position] = value * n
//       x += mix * attend(query * n, keys[0 to position], values[0 to position])
//       x += down * max(up * normalise(x), 0)
//   logits = unembed * normalise(x)
//
// A matrix has a row for each output. For full marks, share each product among blocks, with
// coalesced accesses, and do not allocate, call cudaMemcpy or wait. When it passes, run
// ./course demo tiny_transformer.
#include "tiny_transformer.hpp"

#include <cfloat>
#include <course/check.hpp>

__global__ void embed(const float* token, const float* position, float* x, int width) {
  // TODO: Add the two rows.
}

__global__ void normalise(const float* x, float* out, int width) {
  // TODO: Store x / sqrt(mean of x's squares + 1e-5). The width is a multiple of 32, up to 1024.
}

// What becomes of each element of a product: it is stored; or stored with 0 in place of anything
// negative; or added to what is there.
enum class Then { Store, Rectify, Add };

__global__ void project(const float* matrix, const float* in, float* out, int rows, int columns,
                        Then then) {
  // TODO: Multiply the matrix by the vector `in`.
}

__global__ void attend(const float* query, const float* keys, const float* values, float* out,
                       int width, int length) {
  // TODO: Attend to `length` rows of the cache. Each run of kHeadSize (32) columns is a head, and
  // a score is a dot product divided by sqrt(32).
}

void tiny_transformer(const Model& model, int token, int position, float* logits) {
  // TODO: Cut model.scratch, which has 4 * width + hidden floats, into the vectors that you need.
  // TODO: Launch the steps above, in order.
  CUDA_CHECK(cudaGetLastError());
}
