#include "segmented_scan.hpp"

#include <grading/grading.hpp>

using namespace grading;

namespace {

using Heads = std::vector<unsigned char>;

Heads random_heads(int n, int mean_length) {
  Heads heads;
  for (const int draw : random_ints(n, 1, mean_length)) heads.push_back(draw == 1);
  return heads;
}

// Sums of quarters, or of quarters times one power of two, are exact in any order.
Run check_scan(const std::vector<float>& in, const Heads& heads) {
  const int n = static_cast<int>(in.size());
  std::vector<double> expected(in.begin(), in.end());
  for (int i = 1; i < n; ++i) {
    if (heads[i] == 0) expected[i] += expected[i - 1];
  }
  const DeviceArray<float> device_in(in);
  const DeviceArray<unsigned char> device_heads(heads);
  const auto out = DeviceArray<float>::poisoned(n);
  const auto scratch = DeviceArray<float>::uninitialized(segmented_scratch_size(n));
  show_input("in", in);
  show_input("heads", heads);

  Run ran = run([&] {
    segmented_scan(device_in.data(), device_heads.data(), out.data(), n, scratch.data());
  });

  expect_equal("out", out, expected);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

void for_sizes(const std::vector<int>& sizes, int mean_length) {
  with_case(text("segments of about ", counted(mean_length, "element")), [&] {
    for_each_size(sizes,
                  [&](int n) { check_scan(random_exact_floats(n), random_heads(n, mean_length)); });
  });
}

}  // namespace

GRADED_TEST(ScansShortSegments, 2) {
  for_sizes({0, 1, 6, 31, 33, 257, 1000}, 4);
  for_sizes({33}, 1);
}

GRADED_TEST(KeepsSegmentsApart, 1) {
  with_case("huge values in the segment before", [] {
    std::vector<float> in = random_exact_floats(70);
    for (int i = 0; i < 37; ++i) in[i] *= 0x1p60f;
    Heads heads(in.size());
    heads[37] = 1;
    check_scan(in, heads);
  });
}

GRADED_TEST(SegmentsCrossWarpsAndTiles, 3) {
  for_sizes({257, 1025, 4099}, 100);
  for_sizes({10003}, 1500);
}

// A GPU has time for more tiles than one block can scan.
GRADED_TEST(ScansLongSegments, 2) {
  const int n = on_emulator() ? 70'001 : 5'000'001;
  for_sizes({n}, n / 4);
}

GRADED_TEST(LengthsDoNotMatter, 2) {
  constexpr int kCount = 16384;
  const auto check = [](const Heads& heads) {
    expect_at_most(check_scan(random_exact_floats(kCount), heads), "longest_chain", 400,
                   "Give every thread the same number of elements, wherever the heads are, and "
                   "join the threads' pieces as a scan would add them.");
  };
  with_case("one segment", [&] { check(Heads(kCount)); });
  with_case("thousands of segments", [&] { check(random_heads(kCount, 4)); });
}
