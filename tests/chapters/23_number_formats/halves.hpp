// What this chapter's tests share.
#pragma once

#include <cuda_fp16.h>

#include <grading/grading.hpp>

inline std::vector<half> random_halves(std::size_t count, float low, float high) {
  std::vector<half> values;
  for (const float value : grading::random_floats(count, low, high)) {
    values.push_back(__float2half(value));
  }
  return values;
}

inline double widened(half value) { return __half2float(value); }
