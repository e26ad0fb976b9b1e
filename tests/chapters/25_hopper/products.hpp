// What the tests of this chapter's two matrix products share.
#pragma once

#include <cuda_bf16.h>

#include <cmath>
#include <grading/grading.hpp>

using Multiply = std::function<void(const __nv_bfloat16*, const __nv_bfloat16*, __nv_bfloat16*,
                                    int width, int height, int depth)>;

inline grading::Run check_product(const Multiply& multiply, grading::Shape shape) {
  using namespace grading;
  const auto random_matrix = [&](int rows) {
    const std::vector<float> values = random_floats(rows * shape.depth);
    return std::vector<__nv_bfloat16>(values.begin(), values.end());
  };
  const std::vector<__nv_bfloat16> a = random_matrix(shape.height);
  const std::vector<__nv_bfloat16> bt = random_matrix(shape.width);
  const std::vector<float> wide_a(a.begin(), a.end());
  const std::vector<float> wide_bt(bt.begin(), bt.end());
  const Shape result{shape.width, shape.height};
  std::vector<double> expected;
  std::vector<double> margins;
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      const float* const row = &wide_a[y * shape.depth];
      const float* const column = &wide_bt[x * shape.depth];
      double sum = 0;
      double size = 0;
      for (int k = 0; k < shape.depth; ++k) {
        const double term = double{row[k]} * column[k];
        sum += term;
        size += term < 0 ? -term : term;
      }
      // A tensor core may drop a float's last bit at each addition. The sum is then rounded once.
      const double drift = shape.depth * 0x1p-23 * size;
      expected.push_back(sum);
      margins.push_back(drift + 0x1p-8 * (std::abs(sum) + drift));
    }
  }
  const DeviceArray<__nv_bfloat16> device_a(a);
  const DeviceArray<__nv_bfloat16> device_bt(bt);
  const auto c = DeviceArray<__nv_bfloat16>::poisoned(result.count());

  Run ran = run([&] {
    multiply(device_a.data(), device_bt.data(), c.data(), shape.width, shape.height, shape.depth);
  });

  expect_within("c", c, expected, result, margins);
  expect_kernel_wrote(ran, "c", c);
  return ran;
}

inline void check_products(const Multiply& multiply, const std::vector<grading::Shape>& shapes) {
  grading::for_each_shape(shapes, [&](grading::Shape shape) { check_product(multiply, shape); });
}

// Each side is both shorter and longer than any usual tile.
inline void check_ragged_products(const Multiply& multiply) {
  check_products(multiply, {{8, 1, 8}, {24, 67, 72}, {264, 3, 24}, {8, 259, 8}});
}

inline void expect_warp_group_products(const grading::Run& ran, grading::Shape shape) {
  using namespace grading;
  const auto made = ran.counter("matrix_multiply_adds");
  expect(made >= shape.count(),
         text("The result is right, but tensor cores made only ", made, " of its ", shape.count(),
              " multiply-adds.\nLeave them all to start_product."));
  // A warp's share of the narrowest wgmma that the tasks allow.
  expect_at_most(ran, "matrix_instructions", made / (16 * 64 * 16),
                 "Use wgmma, on 64 columns or more at a time.");
  expect_at_most(ran, "global_load_requests", 0, "Let load_box fetch the strips.");
}
