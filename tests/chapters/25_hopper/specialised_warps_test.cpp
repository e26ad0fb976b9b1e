#include "specialised_warps.hpp"

#include <grading/grading.hpp>

#include "products.hpp"

using namespace grading;

namespace {

constexpr int kWholeCard = 132;

Multiply on(int multiprocessors) {
  return [=](auto... arguments) { specialised_warps(arguments..., multiprocessors); };
}

}  // namespace

// The second depth goes more than once round a ring of up to five stages.
GRADED_TEST(MultipliesOneTile, 1) { check_products(on(kWholeCard), {{64, 64, 64}, {8, 2, 328}}); }

GRADED_TEST(MultipliesMatricesOfAnyShape, 2) { check_ragged_products(on(kWholeCard)); }

GRADED_TEST(FetchesAndMultipliesInDifferentWarps, 4) {
  const auto barriers = check_product(on(kWholeCard), {8, 8, 64}).counter("barriers");
  for_each_shape({{8, 8, 512}}, [&](Shape shape) {
    const Run ran = check_product(on(kWholeCard), shape);
    expect_warp_group_products(ran, shape);
    expect_at_most(ran, "barriers", barriers,
                   "A barrier of the whole block keeps its warps in step. Let the consumers say "
                   "that a stage is free by arriving at an Mbarrier.");
    const unsigned threads = only_launch(ran).threads_per_block();
    expect(threads > 256, text("The result is right, but a block has only ", threads,
                               " threads. Two warp groups multiply, and a further warp fetches."));
    const auto overlapped = ran.counter("overlapped_copy_bytes");
    const auto fetched = ran.counter("async_copy_bytes");
    expect(3 * overlapped >= fetched,
           text("The result is right, but only ", overlapped, " of the ", fetched,
                " copied bytes travelled while the block multiplied.\nWith two stages or more, "
                "the producer can fill one while the consumers use another."));
  });
}

GRADED_TEST(SharesTheTilesAmongFewBlocks, 3) {
  const auto check = [](int multiprocessors, Shape sides) {
    with_case(text("multiprocessors = ", multiprocessors), [&] {
      for_each_shape({sides}, [&](Shape shape) {
        const Run ran = check_product(on(multiprocessors), shape);
        const int blocks = static_cast<int>(only_launch(ran).blocks());
        expect(blocks <= multiprocessors && 2 * blocks >= multiprocessors,
               text("The result is right, but the launch has ", blocks, " blocks.\nLaunch one ",
                    "for each multiprocessor, and let each take one tile after another."));
        if (on_emulator()) expect_warp_group_products(ran, shape);
      });
    });
  };
  check(2, {264, 259, 8});
  check(5, {8, 1030, 8});
}
