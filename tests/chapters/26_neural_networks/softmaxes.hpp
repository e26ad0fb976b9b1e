// What the tests of the two softmaxes share.
#pragma once

#include "rows.hpp"

using Softmax = void (*)(const float* in, float* out, int width, int height);

inline grading::Run check_softmax(Softmax softmax, grading::Shape shape,
                                  const std::vector<float>& values) {
  using namespace grading;
  const ExactSoftmax exact = exact_softmax(values, shape);
  const DeviceArray<float> in(values);
  const auto out = DeviceArray<float>::poisoned(shape.count());

  Run ran = run([&] { softmax(in.data(), out.data(), shape.width, shape.height); });

  explain_lone_nan(out, kEmptyMaximum);
  show_input("in", values);
  expect_within("out", out, exact.shares, shape, exact.margins);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

inline grading::Run check_softmax(Softmax softmax, grading::Shape shape) {
  return check_softmax(softmax, shape, rows_around(shape, 1, 4));
}

inline void check_extreme_rows(Softmax softmax) {
  using namespace grading;
  for_each_shape({{3, 2}, {300, 3}, {4099, 1}}, [&](Shape shape) {
    for (const float centre : {2000.0f, -2000.0f}) {
      with_case(text("elements near ", centre),
                [&] { check_softmax(softmax, shape, rows_around(shape, centre, 4)); });
    }
    with_case("one element far above the rest", [&] {
      std::vector<float> values = rows_around(shape, 0, 4);
      for (int y = 0; y < shape.height; ++y) values[(y + 1) * shape.width - 1 - y] = 1000;
      check_softmax(softmax, shape, values);
    });
  });
}

inline void check_masked_rows(Softmax softmax) {
  using namespace grading;
  for_each_shape({{3, 2}, {300, 2}}, [&](Shape shape) {
    std::vector<float> values = rows_around(shape, 0, 4);
    // The start of the first row, and the end of the last.
    std::fill_n(values.begin(), shape.width * 2 / 3, -INFINITY);
    std::fill_n(values.rbegin(), shape.width * 2 / 3, -INFINITY);
    check_softmax(softmax, shape, values);
  });
}
