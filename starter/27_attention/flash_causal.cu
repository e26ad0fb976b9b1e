// flash_forward again. But if `is_causal`, query i attends only to keys 0 to i.
//
// For full marks, keep flash_forward's tiles, with at most 128 queries to a block. A tile in which
// every score is masked must be neither loaded nor computed.
#include "flash_causal.hpp"

#include <cmath>
#include <course/check.hpp>

__global__ void attend(const float* queries, const float* keys, const float* values, float* out,
                       int length, bool is_causal) {
  // TODO: Bring your kernel from flash_forward.
  // TODO: Give a masked key no weight.
  // TODO: Leave out the tiles that none of this block's queries can see.
}

void flash_causal(const float* queries, const float* keys, const float* values, float* out,
                  int heads, int length, bool is_causal) {
  // TODO: Launch `attend`.
  CUDA_CHECK(cudaGetLastError());
}
