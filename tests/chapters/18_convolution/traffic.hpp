// What the tests of the three stencils share.
#pragma once

#include <cfloat>
#include <grading/grading.hpp>

// The most by which one operation on floats is out, as a share of its result.
constexpr double kRounding = FLT_EPSILON / 2;

// A cell of a matrix or a volume, or 0 outside it.
template <typename T>
double cell_or_zero(const std::vector<T>& cells, grading::Shape shape, int x, int y, int z = 0) {
  if (x < 0 || x >= shape.width || y < 0 || y >= shape.height || z < 0 || z >= shape.depth) {
    return 0;
  }
  return cells[(z * shape.height + y) * shape.width + x];
}

// Scattering each input with atomics would load it only once, too.
inline void expect_gathering(const grading::Run& ran) {
  grading::expect_at_most(ran, "atomics", 0,
                          "Let one thread gather all the terms of a result. Then no other thread "
                          "adds to it.");
}

inline void expect_whole_sectors_stored(const grading::Run& ran) {
  grading::expect_at_most(ran, "global_store_sectors", ran.counter("global_store_bytes") * 3 / 64,
                          "Let the lanes of a warp store neighbouring cells of a row, so that they "
                          "use the whole of each sector that they touch.");
}
