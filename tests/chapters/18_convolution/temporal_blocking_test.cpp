#include "temporal_blocking.hpp"

#include <grading/grading.hpp>

#include "traffic.hpp"

using namespace grading;

namespace {

// Little heat travels as far as a halo is wide, so only a very hot cell shows that one is too
// narrow. None is negative, so the temperatures also bound the terms of their sums.
std::vector<float> plate_with_hot_spots(Shape shape) {
  std::vector<float> plate = random_floats(shape.count(), 0, 1);
  for (size_t k = 0; k < plate.size() / 200; ++k) {
    plate[random_int(0, static_cast<int>(plate.size()) - 1)] = 1e6f;
  }
  return plate;
}

Run check_plate(Shape shape, int steps) {
  const float rate = static_cast<float>(random_int(12, 15)) / 64;
  const std::vector<float> in = plate_with_hot_spots(shape);
  std::vector<double> expected(in.begin(), in.end());
  std::vector<double> margins(shape.count());
  for (int step = 0; step < steps; ++step) {
    const std::vector<double> old = expected;
    const std::vector<double> old_margins = margins;
    for (int i = 0; i < shape.width * shape.height; ++i) {
      const auto spread = [&, x = i % shape.width, y = i / shape.width](const auto& plate) {
        const double around =
            cell_or_zero(plate, shape, x - 1, y) + cell_or_zero(plate, shape, x + 1, y) +
            cell_or_zero(plate, shape, x, y - 1) + cell_or_zero(plate, shape, x, y + 1);
        return (1 - 4 * rate) * plate[i] + rate * around;
      };
      expected[i] = spread(old);
      // Earlier errors spread like heat. A step rounds up to 8 times, and may add the old
      // temperature and take it away again.
      margins[i] = spread(old_margins) + 8 * kRounding * (expected[i] + old[i]);
    }
  }
  const DeviceArray<float> device_in(in);
  const auto out = DeviceArray<float>::poisoned(shape.count());
  const auto spare = DeviceArray<float>::uninitialized(shape.count());

  Run ran = run([&] {
    temporal_blocking(device_in.data(), out.data(), spare.data(), shape.width, shape.height, steps,
                      rate);
  });

  expect_within("out", out, expected, shape, margins);
  expect_equal("in", device_in, in, shape);
  return ran;
}

void check_plates(const std::vector<Shape>& shapes, int steps) {
  with_case(text("steps = ", steps),
            [&] { for_each_shape(shapes, [&](Shape shape) { check_plate(shape, steps); }); });
}

}  // namespace

GRADED_TEST(KeepsTheOutsideCold, 1) {
  for (const int steps : {1, 2, 3}) check_plates({{1, 1}, {3, 2}, {2, 5}}, steps);
}

GRADED_TEST(TakesAnyNumberOfSteps, 2) {
  for (const int steps : {4, 5, 8, 9, 13, 21}) check_plates({{13, 7}}, steps);
}

GRADED_TEST(CarriesHeatAcrossTiles, 2) {
  check_plates({{5, 135}, {261, 3}}, 3);
  check_plates({{131, 67}}, 17);
}

GRADED_TEST(TakesSeveralStepsForEachTripToMemory, 5) {
  require_emulator("count loads and stores");
  with_case("steps = 12", [] {
    for_each_shape({{256, 160}}, [](Shape shape) {
      const Run ran = check_plate(shape, 12);
      const auto moved = ran.counter("global_load_bytes") + ran.counter("global_store_bytes");
      const auto limit = 10 * sizeof(float) * shape.count();
      expect(moved <= limit,
             text("The result is right, but your kernels load and store ", moved,
                  " bytes of global memory; full marks need at most ", limit,
                  ".\nTake several steps in each launch, and keep the tile large beside its halo. "
                  "Four steps with 32 x 32 results for each block are enough."));
      expect_gathering(ran);
      expect_whole_sectors_stored(ran);
      expect_blocks(ran, 5);
    });
  });
}
