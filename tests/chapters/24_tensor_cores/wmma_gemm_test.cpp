#include "wmma_gemm.hpp"

#include <grading/grading.hpp>

#include "products.hpp"

using namespace grading;

GRADED_TEST(MultipliesWholeTiles, 1) { check_products(wmma_gemm, {{128, 128, 64}}); }

GRADED_TEST(MultipliesMatricesOfAnyShape, 2) { check_ragged_products(wmma_gemm); }

GRADED_TEST(UsesTheTensorCores, 4) {
  for_each_shape({{40, 24, 72}},
                 [](Shape shape) { expect_tensor_cores(check_product(wmma_gemm, shape), shape); });
}

GRADED_TEST(LoadsLittleFromGlobalMemory, 3) {
  for_each_shape({{128, 128, 32}}, [](Shape shape) {
    const Run ran = check_product(wmma_gemm, shape);
    expect_tensor_cores(ran, shape);
    expect_tiles_of<half>(64, ran, shape);
  });
  check_a_growing_grid(wmma_gemm);
}
