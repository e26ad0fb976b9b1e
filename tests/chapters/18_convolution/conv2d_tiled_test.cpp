#include "conv2d_tiled.hpp"

#include <cmath>
#include <grading/grading.hpp>

#include "traffic.hpp"

using namespace grading;

namespace {

constexpr Shape kCountedShape{256, 192};

Run check_filter(Shape shape) {
  Filter filter{};
  const std::vector<float> weights = random_floats(kFilterSide * kFilterSide);
  const std::vector<float> in = random_floats(shape.count());
  std::vector<double> expected(shape.count());
  std::vector<double> margins(shape.count());
  for (int dy = 0; dy < kFilterSide; ++dy) {
    for (int dx = 0; dx < kFilterSide; ++dx) {
      const float weight = filter.weights[dy][dx] = weights[dy * kFilterSide + dx];
      for (int i = 0; i < shape.width * shape.height; ++i) {
        const double term = weight * cell_or_zero(in, shape, i % shape.width + dx - kFilterRadius,
                                                  i / shape.width + dy - kFilterRadius);
        expected[i] += term;
        // A term is rounded as a product, and then by at most 49 additions.
        margins[i] += 50 * kRounding * std::abs(term);
      }
    }
  }
  const DeviceArray<float> device_in(in);
  const auto out = DeviceArray<float>::poisoned(shape.count());

  Run ran =
      run([&] { conv2d_tiled(device_in.data(), out.data(), shape.width, shape.height, filter); });

  expect_within("out", out, expected, shape, margins);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

Run check_global_traffic(Shape shape) {
  Run ran = check_filter(shape);
  expect_at_most(ran, "global_load_bytes", 2 * sizeof(float) * shape.count(),
                 "Let a block load its pixels and their halo once, into shared memory. If it does, "
                 "the halo is too large a share of the tile: make the tile larger, or squarer.");
  expect_gathering(ran);
  expect_whole_sectors_stored(ran);
  expect_blocks(ran, 5);
  return ran;
}

}  // namespace

GRADED_TEST(FiltersSmallImages, 2) {
  for_each_shape({{1, 1}, {3, 2}, {2, 5}, {8, 7}, {13, 8}}, check_filter);
}

GRADED_TEST(FiltersAcrossTiles, 2) {
  for_each_shape({{5, 135}, {262, 3}, {132, 37}, {131, 67}}, check_filter);
}

GRADED_TEST(LoadsEachPixelAtMostTwice, 3) {
  require_emulator("count loads");
  for_each_shape({kCountedShape}, check_global_traffic);
}

GRADED_TEST(UsesEachSharedLoadSeveralTimes, 3) {
  require_emulator("count loads");
  for_each_shape({kCountedShape}, [](Shape shape) {
    const Run ran = check_global_traffic(shape);
    expect_at_most(ran, "shared_load_wavefronts", 24 * shape.count() / 32,
                   "Give each thread a column of four pixels or more, and load each slot once for "
                   "all of them. Keep a warp's lanes side by side in one row, so that they have "
                   "no bank conflicts, and leave the weights in constant memory.");
    // Sums in local memory cost a request for each of the 49 terms.
    expect_at_most(ran, "local_store_requests", 8 * shape.count() / 32,
                   "An array of yours is in local memory. Every index into it must be a constant "
                   "once its loops are unrolled, so put #pragma unroll on them.");
  });
}
