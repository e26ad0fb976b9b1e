#include "gemm_async_pipeline.hpp"

#include <grading/grading.hpp>

#include "products.hpp"

using namespace grading;

GRADED_TEST(MultipliesWholeTiles, 1) { check_products(gemm_async_pipeline, {{128, 128, 32}}); }

GRADED_TEST(MultipliesMatricesOfAnyShape, 2) {
  check_ragged_products(gemm_async_pipeline);
  check_products(gemm_async_pipeline, {{4, 2, 132}});
}

GRADED_TEST(CopiesLargeTilesAsynchronously, 3) {
  for_each_shape({{128, 128, 32}}, [](Shape shape) {
    const Run ran = check_product(gemm_async_pipeline, shape);
    expect_asynchronous_copies(ran);
    expect_tiles_of<float>(64, ran, shape);
    expect_sums_in_registers(ran, shape.count() / 32);
  });
  check_a_growing_grid(gemm_async_pipeline);
}

GRADED_TEST(CopiesWhileItMultiplies, 4) {
  for_each_shape({{64, 64, 128}},
                 [](Shape shape) { expect_a_pipeline(check_product(gemm_async_pipeline, shape)); });
}
