#include "stencil_3d.hpp"

#include <cmath>
#include <grading/grading.hpp>

#include "traffic.hpp"

using namespace grading;

namespace {

constexpr Shape kCountedShape{128, 32, 32};

Run check_stencil(Shape shape) {
  const std::vector<float> weights = random_floats(7);
  const Star star{weights[0], weights[1], weights[2], weights[3],
                  weights[4], weights[5], weights[6]};
  const std::vector<float> in = random_floats(shape.count());
  std::vector<double> expected(shape.count());
  std::vector<double> margins(shape.count());
  for (int i = 0; i < static_cast<int>(shape.count()); ++i) {
    const int x = i % shape.width;
    const int y = i / shape.width % shape.height;
    const int z = i / shape.width / shape.height;
    const auto at = [&](int dx, int dy, int dz) {
      return cell_or_zero(in, shape, x + dx, y + dy, z + dz);
    };
    for (const double term :
         {star.centre * at(0, 0, 0), star.left * at(-1, 0, 0), star.right * at(1, 0, 0),
          star.above * at(0, -1, 0), star.below * at(0, 1, 0), star.behind * at(0, 0, -1),
          star.ahead * at(0, 0, 1)}) {
      expected[i] += term;
      // A term is rounded as a product, and then by at most 7 additions.
      margins[i] += 8 * kRounding * std::abs(term);
    }
  }
  const DeviceArray<float> device_in(in);
  const auto out = DeviceArray<float>::poisoned(shape.count());

  Run ran = run([&] {
    stencil_3d(device_in.data(), out.data(), shape.width, shape.height, shape.depth, star);
  });

  expect_within("out", out, expected, shape, margins);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

Run check_global_traffic(Shape shape) {
  Run ran = check_stencil(shape);
  expect_at_most(ran, "global_load_bytes", sizeof(float) * shape.count() * 3 / 2,
                 "A thread should load one cell of each layer, and keep it for three rounds. The "
                 "neighbours within a layer come from a tile, of 32 x 8 or 16 x 16 cells or more.");
  expect_gathering(ran);
  expect_whole_sectors_stored(ran);
  return ran;
}

}  // namespace

GRADED_TEST(WorksOnSmallVolumes, 2) {
  for_each_shape({{1, 1, 1}, {1, 1, 3}, {3, 2, 2}, {2, 5, 3}, {5, 3, 11}}, check_stencil);
}

GRADED_TEST(WorksAcrossBlocks, 2) {
  for_each_shape({{3, 35, 2}, {2, 3, 131}, {131, 19, 5}}, check_stencil);
}

GRADED_TEST(SharesTheLayersAmongBlocks, 1) {
  require_emulator("see how blocks share the work");
  for_each_shape({{8, 4, 400}}, [](Shape shape) { expect_blocks(check_stencil(shape), 3); });
}

GRADED_TEST(LoadsEachCellAboutOnce, 3) {
  require_emulator("count loads");
  for_each_shape({kCountedShape}, check_global_traffic);
}

GRADED_TEST(KeepsItsOwnCellsInRegisters, 2) {
  require_emulator("count loads");
  for_each_shape({kCountedShape}, [](Shape shape) {
    expect_at_most(check_global_traffic(shape), "shared_load_requests", 6 * shape.count() / 32,
                   "The cells behind and ahead are this thread's own, so it can keep them in "
                   "variables. Only the four neighbours within the layer need the tile.");
  });
}
