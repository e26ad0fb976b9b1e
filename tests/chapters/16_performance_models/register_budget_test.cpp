#include "register_budget.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "given_kernel.hpp"

using namespace grading;

namespace {

Run check_filter(int recordings) {
  Filter filter = {};
  std::copy_n(random_floats(kTaps).begin(), kTaps, filter.weights);
  const std::vector<float> samples = random_floats(recordings * kSamples * kThreads);
  const Shape shape = {kThreads, kResults, recordings};
  std::vector<double> expected(shape.count()), margins(shape.count());
  for (std::size_t i = 0; i < shape.count(); ++i) {
    const std::size_t first = i + i / (kResults * kThreads) * (kSamples - kResults) * kThreads;
    for (int k = 0; k < kTaps; ++k) {
      const double term = double{filter.weights[k]} * samples[first + k * kThreads];
      expected[i] += term;
      // In any order of adding, a term is rounded at most once for each tap.
      margins[i] += kTaps * FLT_EPSILON / 2 * std::abs(term);
    }
  }
  const DeviceArray<float> in(samples);
  const auto out = DeviceArray<float>::poisoned(shape.count());

  Run ran = run_kernel(filter_kernel(), recordings, kThreads, in.data(), out.data(), filter);

  expect_within("out", out, expected, shape, margins);
  return ran;
}

void expect_within_budget() {
  const cudaFuncAttributes needs = attributes_of(filter_kernel());
  int blocks = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks, reinterpret_cast<const void*>(filter_kernel()), kThreads, 0);
  expect(blocks >= 2,
         text("A multiprocessor has room for only ", counted(blocks, "block"),
              " of your kernel, which takes ", needs.numRegs, " registers a thread and ",
              needs.sharedSizeBytes, " bytes of shared memory.\nFor two blocks of ", kThreads,
              " threads, each thread may have 64 registers."));
  expect(needs.localSizeBytes == 0,
         text("Two blocks fit, but each thread has ", needs.localSizeBytes,
              " bytes of local memory.\nEither more values are live at one time than the registers "
              "can hold, or an array has an index that the compiler cannot work out."));
}

}  // namespace

REQUIRED_TEST(StillFiltersEveryChannel) {
  with_case("2 recordings", [] { check_filter(2); });
}

GRADED_TEST(TwoBlocksFitWithoutLocalMemory, 3) { expect_within_budget(); }

GRADED_TEST(StillMovesEachFloatOnce, 7) {
  require_emulator("count the bytes that a kernel moves");
  expect_within_budget();
  with_case("1 recording", [] {
    const Run ran = check_filter(1);
    expect_at_most(ran, "global_load_bytes", sizeof(float) * kSamples * kThreads,
                   "Keep a sample in a register from its first use to its last.");
    expect_at_most(ran, "global_store_bytes", sizeof(float) * kResults * kThreads,
                   "Keep a sum in a register until it is complete.");
    expect_at_most(ran, "atomics", 0, "Keep a sum in a register until it is complete.");
    expect_coalesced(ran);
  });
}
