/// @file
/// A whole language model: given one more token, score every token that might come next.
#pragma once

#include "head_sizes.hpp"

/// One layer, all in device memory. A matrix has a row for each of its outputs.
struct Layer {
  const float* query;  ///< `width` rows of `width`.
  const float* key;    ///< The same.
  const float* value;  ///< The same.
  const float* mix;    ///< The same.
  const float* up;     ///< `hidden` rows of `width`.
  const float* down;   ///< `width` rows of `hidden`.
  float* keys;         ///< Its cache, for you to fill: room for `context` rows of `width`.
  float* values;       ///< The same.
};

/// A model's sizes, weights and working memory. Only `layers` points to the host's memory.
struct Model {
  int vocabulary;          ///< How many kinds of token there are.
  int context;             ///< The most tokens in a text.
  int width;               ///< A multiple of `kHeadSize`, which is 32. At most 1024.
  int hidden;              ///< The width inside a layer's second half.
  int layer_count;         ///< 0 or more.
  const Layer* layers;     ///< That many.
  const float* tokens;     ///< `vocabulary` rows of `width`.
  const float* positions;  ///< `context` rows of `width`.
  const float* unembed;    ///< `vocabulary` rows of `width`.
  float* scratch;          ///< `4 * width + hidden` floats, which are yours.
};

/// Runs the model for one token. The caller gives it positions 0, 1, 2 and so on in turn.
///
/// @code
/// x = tokens[token] + positions[position]
/// for each layer:
///     n = normalise(x)
///     keys[position] = key * n
///     values[position] = value * n
///     x += mix * attend(query * n, keys[0 to position], values[0 to position])
///     x += down * max(up * normalise(x), 0)
/// logits = unembed * normalise(x)
/// @endcode
///
/// `*` is a matrix times a vector. `normalise(x)` is `x / sqrt(mean of x's squares + 1e-5)`. In
/// `attend`, each run of 32 columns is a head of its own, and a score is a dot product divided by
/// the square root of 32.
///
/// For full marks it only queues work: it does not allocate, call `cudaMemcpy`, or wait. Its global
/// accesses are coalesced, and at least 4 blocks share a vocabulary of 1000.
///
/// @param model The model, with its cache as the earlier calls left it.
/// @param token From 0 to `vocabulary - 1`.
/// @param position From 0 to `context - 1`.
/// @param logits Device memory for `vocabulary` floats.
void tiny_transformer(const Model& model, int token, int position, float* logits);
