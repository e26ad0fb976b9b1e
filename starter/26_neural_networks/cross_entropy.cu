// With p for the softmax of row y of `logits`, and t for targets[y]:
//
//   losses[y]             = -log(p[t]), even where p[t] is too small for a float
//   row y of gradient, x  = (p[x] - 1) / height at x = t, and p[x] / height elsewhere
//
// The logits may be thousands above or below 0. For full marks, load each logit at most twice and
// store no probabilities, with coalesced accesses. Bring what you need from softmax_online.
#include "cross_entropy.hpp"

#include <cfloat>
#include <cmath>
#include <course/check.hpp>

__global__ void mark_rows(const float* logits, const int* targets, float* losses, float* gradient,
                          int width, int height) {
  // TODO: Find the row's maximum and its sum of exponentials.
  // TODO: Store the row's loss.
  // TODO: Store the row's gradient.
}

void cross_entropy(const float* logits, const int* targets, float* losses, float* gradient,
                   int width, int height) {
  // TODO: Launch `mark_rows`.
  CUDA_CHECK(cudaGetLastError());
}
