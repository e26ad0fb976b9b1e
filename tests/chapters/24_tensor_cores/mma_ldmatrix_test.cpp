#include "mma_ldmatrix.hpp"

#include <grading/grading.hpp>

#include "products.hpp"

using namespace grading;

namespace {

constexpr Shape kCountedShape{128, 128, 64};

// Larger tiles overhang the shape, so limits go by the products that were really made.
unsigned long long products(const Run& ran) {
  return ran.counter("matrix_multiply_adds") / (16 * 8 * 16);
}

Run check_fragments(Shape shape) {
  Run ran = check_product(mma_ldmatrix, shape);
  expect_tensor_cores(ran, shape);
  expect_at_most(ran, "shared_load_requests", 3 * products(ran) / 4,
                 "Load 16 x 16 halves at a time with ldmatrix, and use each fragment for a whole "
                 "row or column of a warp tile of 32 x 32 or more.");
  return ran;
}

}  // namespace

GRADED_TEST(MultipliesWholeTiles, 1) { check_products(mma_ldmatrix, {kCountedShape}); }

GRADED_TEST(MultipliesMatricesOfAnyShape, 2) {
  check_ragged_products(mma_ldmatrix);
  check_products(mma_ldmatrix, {{8, 2, 328}});
}

GRADED_TEST(KeepsFragmentsAndSumsInRegisters, 3) {
  for_each_shape({kCountedShape}, [](Shape shape) {
    const Run ran = check_fragments(shape);
    expect_sums_in_registers(ran, products(ran));
    expect_tiles_of<half>(64, ran, shape);
  });
  check_a_growing_grid(mma_ldmatrix);
}

GRADED_TEST(HasNoBankConflicts, 2) {
  for_each_shape({kCountedShape},
                 [](Shape shape) { expect_no_bank_conflicts(check_fragments(shape)); });
}

GRADED_TEST(CopiesWhileItMultiplies, 2) {
  for_each_shape({{64, 64, 512}}, [](Shape shape) { expect_a_pipeline(check_fragments(shape)); });
}
