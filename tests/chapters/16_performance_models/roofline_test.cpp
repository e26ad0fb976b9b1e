#include "roofline.hpp"

#include <climits>
#include <grading/grading.hpp>

using namespace grading;

namespace {

// It lets an answer pass through floats on its way.
constexpr Tolerance kRounding = {1e-12, 1e-6};

constexpr Card kCards[] = {{1000, 100}, {66908, 3352}, {8141, 320}};

void expect_work(const std::string& call, Work actual, Work expected) {
  expect_value_near(call + ".flop", actual.flop, expected.flop, kRounding);
  expect_value_near(call + ".bytes", actual.bytes, expected.bytes, kRounding);
}

// Follows a block round by round, so that the test does not share the solution's formula.
void check_product(int width, int height, int depth, int tile) {
  const double cells = 1.0 * tile * tile;
  Work block = {0, 4 * cells};
  for (int terms = 0; terms < depth; terms += tile) {
    block.bytes += 2 * 4 * cells;
    block.flop += 2 * cells * tile;
  }
  const double blocks = 1.0 * width * height / cells;
  expect_work(text("product_work(", width, ", ", height, ", ", depth, ", ", tile, ")"),
              product_work(width, height, depth, tile),
              {blocks * block.flop, blocks * block.bytes});
}

// The work that keeps a card's memory and its cores busy for so many milliseconds.
Work work_lasting(double moving, double computing, Card card) {
  return {computing * card.gflops * 1e6, moving * card.gb_per_second * 1e6};
}

std::string name_of(Card card) {
  return text("a card of ", card.gflops, " GFLOP/s and ", card.gb_per_second, " GB/s");
}

void check_forecast(double moving, double computing, Card card) {
  const Work work = work_lasting(moving, computing, card);
  with_case(text(work.flop, " FLOP and ", work.bytes, " bytes on ", name_of(card)), [&] {
    const Forecast actual = forecast(work, card);
    const bool memory_limits = moving > computing;
    expect_value_near("The intensity", actual.intensity, work.flop / work.bytes, kRounding);
    expect(actual.bound == (memory_limits ? Bound::Memory : Bound::Arithmetic),
           text("The bound should be ", memory_limits ? "memory" : "arithmetic",
                ". The bytes take ", moving, " ms, and the arithmetic ", computing, " ms."));
    expect_value_near("The least time", actual.milliseconds, memory_limits ? moving : computing,
                      kRounding);
  });
}

}  // namespace

GRADED_TEST(CountsTheBlend, 1) {
  for (const int n : {1, random_int(2, 9999), INT_MAX}) {
    expect_work(text("blend_work(", n, ")"), blend_work(n), {3.0 * n, 12.0 * n});
  }
}

GRADED_TEST(CountsThePolynomial, 2) {
  for (const int n : {1, random_int(2, 9999), INT_MAX}) {
    for (const int degree : {1, random_int(2, 500)}) {
      expect_work(text("polynomial_work(", n, ", ", degree, ")"), polynomial_work(n, degree),
                  {2.0 * n * degree, 8.0 * n});
    }
  }
}

GRADED_TEST(CountsTheTiledProduct, 3) {
  check_product(1, 1, 1, 1);
  check_product(2, 2, 4, 2);
  check_product(96, 32, 16 * random_int(3, 99), 16);
  check_product(4096, 4096, 4096, 32);
  check_product(1 << 17, 1 << 16, 256, 128);
}

GRADED_TEST(FindsTheBoundAndTheLeastTime, 3) {
  for (const Card card : kCards) {
    check_forecast(4, 1, card);
    check_forecast(2, 8, card);
    check_forecast(16, 15, card);
    check_forecast(15, 16, card);
    check_forecast(random_int(1, 99), 0, card);
  }
}

GRADED_TEST(AddsUpSeveralLaunches, 1) {
  for (const Card card : kCards) {
    with_case(name_of(card), [&] {
      const int last = random_int(3, 99);
      expect_value_near("The time of no launches", least_milliseconds({}, card), 0, kRounding);
      expect_value_near(
          "The time of two launches, one bound by memory and one by arithmetic,",
          least_milliseconds({work_lasting(4, 1, card), work_lasting(2, last, card)}, card),
          4 + last, kRounding);
    });
  }
}
