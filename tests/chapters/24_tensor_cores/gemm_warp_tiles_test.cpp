#include "gemm_warp_tiles.hpp"

#include <grading/grading.hpp>

#include "products.hpp"

using namespace grading;

GRADED_TEST(MultipliesWholeTiles, 1) { check_products(gemm_warp_tiles, {{128, 128, 32}}); }

GRADED_TEST(MultipliesMatricesOfAnyShape, 2) { check_ragged_products(gemm_warp_tiles); }

GRADED_TEST(TakesFewWavefronts, 7) {
  for_each_shape({{256, 256, 32}}, [](Shape shape) {
    const Run ran = check_product(gemm_warp_tiles, shape);
    const unsigned long long multiply_adds = shape.count() / 32;
    expect_at_most(ran, "shared_load_wavefronts", multiply_adds / 7,
                   "A patch of 8 x 8 may spend 9 for each term. Load float4s with four_at, and "
                   "arrange the lanes so that every request has pairs that want the same address.");
    // Otherwise the loads could just have moved to a slower memory.
    expect_tiles_of<float>(64, ran, shape);
    expect_sums_in_registers(ran, multiply_adds);
  });
  check_a_growing_grid(gemm_warp_tiles);
}
