#include "bulk_tensor_copy.hpp"

#include <grading/grading.hpp>

using namespace grading;

namespace {

Run check_transpose(Shape shape) {
  const std::vector<float> in = random_exact_floats(shape.count());
  std::vector<float> expected(in.size());
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) expected[x * shape.height + y] = in[y * shape.width + x];
  }
  const DeviceArray<float> device_in(in);
  const auto out = DeviceArray<float>::poisoned(in.size());

  Run ran = run([&] { bulk_tensor_copy(device_in.data(), out.data(), shape.width, shape.height); });

  expect_equal("out", out, expected, {shape.height, shape.width});
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

Run check_boxes(Shape shape) {
  Run ran = check_transpose(shape);
  expect_at_most(ran, "global_load_requests", 0, "Let load_box fetch the tile.");
  expect_at_most(ran, "global_store_requests", 0, "Let store_box write the turned tile.");
  expect_at_most(ran, "async_copies", 2 * shape.count() / 256,
                 "One thread starts one copy for a whole box, of 256 floats or more.");
  return ran;
}

}  // namespace

GRADED_TEST(TransposesWholeTiles, 1) { for_each_shape({{32, 32}, {128, 64}}, check_transpose); }

GRADED_TEST(TransposesMatricesOfAnyShape, 2) {
  for_each_shape({{4, 4}, {8, 4}, {36, 12}, {4, 260}, {132, 68}}, check_transpose);
}

GRADED_TEST(LeavesGlobalMemoryToTheCopyEngine, 5) {
  for_each_shape({{512, 128}}, [](Shape shape) { expect_blocks(check_boxes(shape), 8); });
}

GRADED_TEST(HasNoBankConflicts, 2) {
  for_each_shape({{128, 128}}, [](Shape shape) { expect_no_bank_conflicts(check_boxes(shape)); });
}
