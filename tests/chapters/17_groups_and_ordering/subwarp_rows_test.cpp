#include "subwarp_rows.hpp"

#include <cfloat>
#include <cmath>
#include <grading/grading.hpp>

using namespace grading;

namespace {

Run check_rows(Shape shape) {
  const std::vector<float> values = random_floats(shape.count(), -3, 9);
  std::vector<double> expected, margins;
  for (int row = 0; row < shape.height; ++row) {
    const float* first = &values[row * shape.width];
    double sum = 0, sizes = 0;
    for (int x = 0; x < shape.width; ++x) {
      sum += first[x];
      sizes += std::abs(first[x]);
    }
    for (int x = 0; x < shape.width; ++x) expected.push_back(first[x] - sum / shape.width);
    // The mean is out by at most half an epsilon of `sizes`. Dividing and subtracting add as much
    // again, up to four times.
    margins.resize(expected.size(), 2.5 * FLT_EPSILON * sizes);
  }
  const DeviceArray<float> in(values);
  const auto out = DeviceArray<float>::poisoned(shape.count());

  Run ran = run([&] { centre_rows(in.data(), out.data(), shape.width, shape.height); });

  expect_within("out", out, expected, shape, margins);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

void check_busy_lanes(Shape shape) {
  const Run ran = check_rows(shape);
  expect_at_most(ran, "global_load_bytes", shape.count() * sizeof(float),
                 "Let each thread load its own value, and get the sum from its group.");
  expect_coalesced(ran);
  for (const char* counter : {"shared_store_requests", "atomics"}) {
    expect_at_most(ran, counter, 0, "A group within a warp can add up in registers.");
  }
  for (const std::string direction : {"load", "store"}) {
    const auto requests = ran.counter("global_" + direction + "_requests");
    expect(shape.count() > 16 * requests,
           text("The results are right, but in a ", direction, " a warp uses about ",
                shape.count() / requests, " of its 32 lanes; full marks need more than 16.\nGive ",
                "each row the smallest group that holds it, so that several rows share a warp."));
  }
}

}  // namespace

GRADED_TEST(CentresRowsOfAnyWidth, 3) {
  for (int width = 1; width <= 32; ++width) {
    for_each_shape({{width, 1}, {width, 37}}, check_rows);
  }
}

GRADED_TEST(CentresManyRows, 1) {
  for_each_shape({{1, 1031}, {3, 1000}, {29, 257}, {15, 13337}}, check_rows);
}

GRADED_TEST(KeepsMostLanesAtWork, 6) {
  require_emulator("count the lanes that are at work");
  for (const int width : {4, 1, 2, 3, 8, 12, 16, 20}) {
    for_each_shape({{width, 512}}, check_busy_lanes);
  }
}
