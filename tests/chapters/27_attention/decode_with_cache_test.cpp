#include "decode_with_cache.hpp"

#include "attending.hpp"

using namespace grading;

namespace {

Run check(Size size, Ranges ranges = kOrdinary) {
  const int capacity = size.length + 3;
  const Shape shape{kWideHeadSize, size.heads};
  const auto q = random_floats(shape.count(), ranges.lowest_query, ranges.highest_query);
  const auto keys = DeviceArray<float>::uninitialized(shape.count() * capacity);
  const auto values = DeviceArray<float>::uninitialized(shape.count() * capacity);
  Exact exact;
  for (int head = 0; head < size.heads; ++head) {
    const auto k =
        random_floats(size.length * kWideHeadSize, ranges.lowest_key, ranges.highest_key);
    const auto v = random_floats(k.size());
    const int first = head * capacity * kWideHeadSize;
    cudaMemcpy(keys.data() + first, k.data(), k.size() * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(values.data() + first, v.data(), v.size() * sizeof(float), cudaMemcpyHostToDevice);
    attend_exactly(&q[head * kWideHeadSize], k.data(), v.data(), size.length, kWideHeadSize,
                   0x1p-24, exact);
  }
  const DeviceArray<float> query(q);
  const auto out = DeviceArray<float>::poisoned(shape.count());
  const auto scratch = DeviceArray<float>::poisoned(decode_scratch_floats(size.heads, size.length));

  Run ran = run([&] {
    decode_with_cache(query.data(), keys.data(), values.data(), out.data(), scratch.data(),
                      size.heads, size.length, capacity);
  });

  expect_within("out", out, exact.values, shape, exact.margins);
  expect_kernel_wrote(ran, "out", out);
  return ran;
}

}  // namespace

GRADED_TEST(AttendsToACacheOfAnyLength, 3) {
  for_each_of({{1, 1}, {3, 2}, {2, 33}, {2, 600}}, [](Size size) { check(size); });
}

GRADED_TEST(SurvivesHugeScores, 1) { for_extremes({1, 530}, check); }

GRADED_TEST(BlocksGrowWithTheLength, 6) {
  unsigned long long few = 0;
  for_each_of({{1, 256}}, [&](Size size) { few = check(size).counter("busy_blocks"); });
  for_each_of({{1, 4096}}, [&](Size size) {
    const Run ran = check(size);
    expect_blocks(ran, std::max(6ULL, 2 * few));
    expect_coalesced(ran);
    const unsigned long long cache_bytes = 2 * sizeof(float) * kWideHeadSize * size.length;
    expect_at_most(ran, "global_load_bytes", cache_bytes * 7 / 4,
                   "Read each key and each value once, and keep the query in registers.");
  });
}
