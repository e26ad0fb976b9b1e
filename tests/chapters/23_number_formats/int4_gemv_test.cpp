#include "int4_gemv.hpp"

#include <cmath>

#include "halves.hpp"

using namespace grading;

namespace {

Run check_codes(const std::vector<int>& codes, const std::vector<int>& x, Shape shape) {
  const std::vector<half> scales = random_halves(shape.count() / 32, 0.25f, 4);
  const float x_scale = random_floats(1, 0.1f, 0.5f)[0];
  std::vector<unsigned> words(shape.count() / 8);
  std::vector<double> expected(shape.height);
  std::vector<double> margins(shape.height);
  for (size_t i = 0; i < codes.size(); ++i) {
    words[i / 8] |= (codes[i] & 15U) << (i % 4 * 8 + i % 8 / 4 * 4);
    const double term = codes[i] * widened(scales[i / 32]) * x[i % shape.width] * x_scale;
    expected[i / shape.width] += term;
    // At worst, a term is rounded in three products, and then in every addition of its row.
    margins[i / shape.width] += (shape.width + 3) * 0x1p-24 * std::abs(term);
  }
  const DeviceArray<unsigned> device_words(words);
  const DeviceArray<half> device_scales(scales);
  const DeviceArray<signed char> device_x(std::vector<signed char>(x.begin(), x.end()));
  const auto y = DeviceArray<float>::poisoned(shape.height);
  const PackedMatrix matrix{device_words.data(), device_scales.data(), shape.height, shape.width};

  Run ran = run([&] { int4_gemv(matrix, device_x.data(), x_scale, y.data()); });

  expect_within("y", y, expected, margins);
  expect_kernel_wrote(ran, "y", y);
  return ran;
}

Run check_shape(Shape shape) {
  return check_codes(random_ints(shape.count(), -8, 7), random_ints(shape.width, -128, 127), shape);
}

// One weight to a row, so that a wrong row names the column or the code that is misread.
void check_single(const std::string& description, int rows, int (*column)(int), int (*code)(int)) {
  with_case(description, [&] {
    std::vector<int> codes(rows * 32);
    for (int r = 0; r < rows; ++r) codes[r * 32 + column(r)] = code(r);
    check_codes(codes, random_ints(32, 1, 127), {32, rows});
  });
}

}  // namespace

GRADED_TEST(ReadsEveryPlaceAndEveryCode, 2) {
  check_single(
      "a matrix whose row r has the code 1 in column r, and 0 elsewhere", 32,
      [](int r) { return r; }, [](int) { return 1; });
  check_single(
      "a matrix whose row r has the code r - 8 in column 0, and 0 elsewhere", 16,
      [](int) { return 0; }, [](int r) { return r - 8; });
}

GRADED_TEST(MultipliesMatricesOfAnyShape, 4) {
  for_each_shape({{32, 1}, {64, 3}, {96, 35}, {1056, 7}, {4128, 5}}, check_shape);
}

GRADED_TEST(LoadsFewBytesForEachWeight, 4) {
  for_each_shape({{2048, 64}}, [](Shape shape) {
    const Run ran = check_shape(shape);
    expect_at_most(ran, "global_load_bytes", 2 * shape.count(),
                   "Load each word once, with one scale, and take all its codes out in registers.");
    expect_at_most(ran, "global_load_sectors", shape.count() / 10,
                   "Give neighbouring lanes neighbouring words of one row, and load x four or "
                   "more bytes at a time.");
    expect_blocks(ran, 8);
  });
}
