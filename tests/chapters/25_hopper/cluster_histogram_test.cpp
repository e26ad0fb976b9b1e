#include "cluster_histogram.hpp"

#include <grading/grading.hpp>

using namespace grading;

namespace {

Run check_counts(int n, int bins) {
  std::vector<int> values = random_ints(n, 0, bins - 1);
  // The outermost bins are never empty, and many threads meet at them.
  for (int i = 0; i < n; i += 7) values[i] = i % 2 == 0 ? bins - 1 : 0;
  std::vector<unsigned> expected(bins);
  for (const int value : values) ++expected[value];
  const DeviceArray<int> device_values(values);
  const auto counts = DeviceArray<unsigned>::poisoned(bins);

  Run ran = run([&] { cluster_histogram(device_values.data(), n, counts.data(), bins); });

  expect_equal("counts", counts, expected);
  return ran;
}

void for_sizes(const std::vector<int>& sizes, int bins, const std::function<void(int, int)>& body) {
  with_case(text("bins = ", bins), [&] { for_each_size(sizes, [&](int n) { body(n, bins); }); });
}

Run check_shared_counts(int n, int bins) {
  Run ran = check_counts(n, bins);
  const auto requests = ran.counter("shared_atomic_requests");
  expect(requests >= n / 32U,
         text("The counts are right, but there were only ", requests, " requests for atomics in ",
              "shared memory, and these values need ", n / 32, ".\n",
              "Count each value in the block of the cluster that has its bin."));
  expect_at_most(ran, "global_load_bytes", n * sizeof(int),
                 "One thread loads each value, and can reach its bin in any block of the cluster.");
  return ran;
}

}  // namespace

GRADED_TEST(CountsInBinsThatNeedSeveralBlocks, 1) { for_sizes({3000}, 65536, check_counts); }

GRADED_TEST(CountsAnyNumberOfValuesInAnyNumberOfBins, 2) {
  for_sizes({0, 1, 33}, 1, check_counts);
  for_sizes({31, 257, 20'003}, 100, check_counts);
  for_sizes({1000}, 65537, check_counts);
  for_sizes({3001}, kMostBins, check_counts);
}

GRADED_TEST(CountsInTheSharedMemoryOfACluster, 5) {
  for_sizes({3001}, kMostBins, check_shared_counts);
}

GRADED_TEST(UsesNeitherTooManyClustersNorTooFew, 2) {
  for_sizes({10'000}, 40'000, [](int n, int bins) {
    const Run ran = check_shared_counts(n, bins);
    for (const Launch& launch : ran.launches) {
      expect(
          launch.dynamic_shared_bytes == 0 || launch.blocks() <= 8,
          text("The counts are right, but ", launch.blocks(), " blocks hold copies of the bins.\n",
               "Every cluster clears and merges them all, so one is enough for so few values."));
    }
  });
  for_sizes({100'000}, 50, [](int n, int bins) { expect_blocks(check_counts(n, bins), 4); });
}
