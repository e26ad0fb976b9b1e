/// @file
/// Mark a network's guesses, and say how each score should change, in one go.
#pragma once

/// With `p` for the softmax of row `y` of `logits`, and `t` for `targets[y]`:
///
/// - `losses[y]` is `-log(p[t])`.
/// - Element `x` of row `y` of `gradient` is `p[x] / height`, but at `t` it is
///   `(p[t] - 1) / height`.
///
/// The logits are finite, and may be thousands above or below 0. The loss must be right even where
/// `p[t]` is too small for a float. The function need not wait for the kernel.
///
/// For full marks it stores no probabilities: for each logit it loads at most two floats from
/// global memory, and stores one. Those accesses are coalesced, and at least 4 blocks share 128
/// rows.
///
/// @param logits Device memory holding `height` rows of `width` floats.
/// @param targets Device memory holding the right column for each row, from 0 to `width - 1`.
/// @param losses Device memory for `height` floats.
/// @param gradient Device memory for `height` rows of `width` floats. It overlaps no input.
/// @param width The length of a row, from 1 to 262144.
/// @param height The number of rows, at least 1.
void cross_entropy(const float* logits, const int* targets, float* losses, float* gradient,
                   int width, int height);
