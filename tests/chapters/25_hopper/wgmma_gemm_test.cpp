#include "wgmma_gemm.hpp"

#include <grading/grading.hpp>

#include "products.hpp"

using namespace grading;

GRADED_TEST(MultipliesWholeTiles, 1) { check_products(wgmma_gemm, {{128, 128, 64}}); }

GRADED_TEST(MultipliesMatricesOfAnyShape, 2) {
  check_ragged_products(wgmma_gemm);
  check_products(wgmma_gemm, {{8, 2, 584}});
}

GRADED_TEST(UsesWarpGroupsAndTheCopyEngine, 5) {
  for_each_shape({{8, 512, 64}}, [](Shape shape) {
    const Run ran = check_product(wgmma_gemm, shape);
    expect_warp_group_products(ran, shape);
    expect_blocks(ran, 2);
  });
}

GRADED_TEST(KeepsALargeTileInRegisters, 2) {
  for_each_shape({{256, 128, 64}}, [](Shape shape) {
    const Run ran = check_product(wgmma_gemm, shape);
    expect_warp_group_products(ran, shape);
    expect_at_most(ran, "global_load_bytes", 2 * (shape.count() / 64 + shape.count() / 128),
                   "Give a block a tile of 64 x 128 or more, and fetch each strip once.");
    expect_at_most(ran, "local_store_requests", 0,
                   "Your sums are in local memory. Put #pragma unroll before each loop over them, "
                   "and give a thread no more than 128.");
  });
}
