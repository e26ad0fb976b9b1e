#include "spmv_csr.hpp"

#include <cmath>
#include <grading/grading.hpp>

using namespace grading;

namespace {

constexpr int kColumns = 301;

// Whole numbers are easy to read, and their sums are exact in any order.
enum class Values { Whole, OfAnySize };

std::vector<float> draw(int count, Values kind) {
  if (kind == Values::OfAnySize) return random_floats(count);
  const std::vector<int> whole = random_ints(count, -9, 9);
  return {whole.begin(), whole.end()};
}

Run check_product(const std::vector<int>& lengths, Values kind = Values::Whole) {
  const int rows = static_cast<int>(lengths.size());
  std::vector<int> starts = {0};
  for (const int length : lengths) starts.push_back(starts.back() + length);
  const int entries = starts.back();
  const std::vector<int> columns = random_ints(entries, 0, kColumns - 1);
  std::vector<float> values = draw(entries, kind);
  const std::vector<float> x = draw(kColumns, kind);

  std::vector<double> expected(rows);
  std::vector<double> margins(rows);
  for (int row = 0; row < rows; ++row) {
    for (int k = starts[row]; k < starts[row + 1]; ++k) {
      if (kind == Values::OfAnySize && row % 7 == 0) values[k] *= 1e9f;
      const double term = static_cast<double>(values[k]) * x[columns[k]];
      expected[row] += term;
      // A term is rounded once as a product, and once in each addition that it passes through.
      if (kind == Values::OfAnySize) margins[row] += (lengths[row] + 1) * 0x1p-24 * std::abs(term);
    }
  }
  const DeviceArray<int> device_starts(starts);
  const DeviceArray<int> device_columns(columns);
  const DeviceArray<float> device_values(values);
  const DeviceArray<float> device_x(x);
  const auto y = DeviceArray<float>::poisoned(rows);
  const auto scratch = DeviceArray<int>::uninitialized(spmv_scratch_size(rows, entries));
  const CsrMatrix a = {rows, entries, device_starts.data(), device_columns.data(),
                       device_values.data()};
  show_input("row's length", lengths);

  Run ran = run([&] { spmv_csr(a, device_x.data(), y.data(), scratch.data()); });

  expect_within("y", y, expected, margins);
  expect(entries == 0 || !ran.launches.empty(), "Your code launched no kernel.");
  return ran;
}

void check_rows(int rows, int shortest, int longest, Values kind = Values::Whole) {
  with_case(text(counted(rows, "row"), " of ", shortest, " to ", longest, " entries"),
            [&] { check_product(random_ints(rows, shortest, longest), kind); });
}

}  // namespace

GRADED_TEST(MultipliesSmallMatrices, 2) {
  for (const int rows : {1, 5, 33, 257}) check_rows(rows, 1, 6);
  check_rows(1000, 1, 20, Values::OfAnySize);
}

GRADED_TEST(EmptyRowsGiveZero, 1) {
  for (const int rows : {9, 1000}) check_rows(rows, 0, 2);
  for (const int rows : {0, 3}) check_rows(rows, 0, 0);
  with_case("2500 empty rows between two others", [] {
    std::vector<int> lengths(2502);
    lengths.front() = lengths.back() = 5;
    check_product(lengths);
  });
}

GRADED_TEST(MultipliesLongRows, 2) {
  check_rows(40, 20, 300);
  check_rows(5, 1000, 5000);
}

GRADED_TEST(LanesStayBusy, 3) {
  with_case("1024 rows of up to 3 entries, but 128 in every 32nd", [] {
    std::vector<int> lengths = random_ints(1024, 0, 3);
    int entries = 0;
    for (int row = 0; row < 1024; ++row) {
      if (row % 32 == 7) lengths[row] = 128;
      entries += lengths[row];
    }
    const Run ran = check_product(lengths);
    const auto lanes =
        ran.counter("unoptimised_thread_instructions") / ran.counter("unoptimised_instructions");
    expect(lanes >= 16, text("The result is right, but on average a warp has only ", lanes,
                             " of its 32 lanes at work; full marks need at least 16.\n"
                             "A warp takes as long as its busiest lane. Let several threads share "
                             "a long row."));
    expect_at_most(ran, "global_load_requests", entries / 2,
                   "Most requests fetch only an entry or two. Let one warp take several short rows "
                   "at once.");
  });
}

GRADED_TEST(AHugeRowIsShared, 2) {
  with_case("a row of 32768 entries among 100 short ones", [] {
    std::vector<int> lengths = random_ints(101, 0, 3);
    lengths[40] = 32768;
    expect_at_most(check_product(lengths), "longest_chain", 1500,
                   "Everything waits for the longest row. It is too much even for a warp, so give "
                   "it at least a block.");
  });
}
