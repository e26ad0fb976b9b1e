#include <gtest/gtest.h>

#include <numeric>

#include "kernels.hpp"
#include "wbw/emulator.hpp"

namespace {

wbw::Estimate latest() { return wbw::launches().back().estimate.value(); }

TEST(Estimate, OfAnEmptyKernelIsTheLaunch) {
  launch_nothing();
  EXPECT_EQ(latest().limited_by, "launch");
  EXPECT_NEAR(latest().microseconds, 5, 1);
  EXPECT_LT(latest().queued_microseconds, latest().microseconds);
}

TEST(Estimate, PutsAFullGridFarAheadOfOneWarp) {
  launch_copy(1, 32, 1 << 16);
  const wbw::Estimate lone = latest();
  launch_copy(256, 256, 1 << 16);
  EXPECT_EQ(lone.limited_by, "too few blocks");
  EXPECT_EQ(lone.limits.at(0).name, "waiting for results");
  EXPECT_GT(lone.microseconds, 20 * latest().microseconds);
  EXPECT_DOUBLE_EQ(latest().bytes, 2 << 20);
}

TEST(Estimate, BlamesBankConflictsOnTheirLine) {
  launch_column_reads(32);
  const wbw::Estimate clashing = latest();
  launch_column_reads(33);
  EXPECT_EQ(clashing.limited_by, "shared memory");
  EXPECT_GT(clashing.microseconds, 2 * latest().microseconds);
  EXPECT_NE(wbw::quote(clashing.lines.at(0).where).find("The costly line"), std::string::npos);
}

TEST(Estimate, CountsOperationsAndPricesADivisionHigher) {
  launch_chain(Step::Multiply);
  const wbw::Estimate multiplying = latest();
  EXPECT_NEAR(multiplying.operations / (2.0 * 128 * 132 * 1024), 1, 0.02);
  launch_chain(Step::Divide);
  EXPECT_EQ(latest().limited_by, "arithmetic");
  EXPECT_GT(latest().microseconds, 2 * multiplying.microseconds);
  launch_chain(Step::Halve);
  EXPECT_LT(latest().microseconds, 1.5 * multiplying.microseconds);
}

TEST(Estimate, PutsAFastIntrinsicAheadOfItsFunction) {
  launch_chain(Step::Sine);
  const double accurate = latest().microseconds;
  launch_chain(Step::FastSine);
  EXPECT_GT(accurate, 2 * latest().microseconds);
}

TEST(Estimate, WidensOnlyLoadsThatACompilerKnowsToBeNeighbours) {
  launch_row_reads(false);
  const double widened = latest().limits.at(0).microseconds;
  launch_row_reads(true);
  EXPECT_GT(latest().limits.at(0).microseconds, 3 * widened);
}

TEST(Estimate, HasAtomicsOnOneAddressQueue) {
  launch_atomics(1);
  const wbw::Estimate queueing = latest();
  launch_atomics(1 << 16);
  EXPECT_EQ(queueing.limited_by, "atomics");
  EXPECT_GT(queueing.microseconds, 10 * latest().microseconds);
}

TEST(Estimate, HasAtomicsOnNeighbouringLinesQueueToo) {
  launch_atomics(32);
  const double one_line = latest().limits.at(0).microseconds;
  launch_atomics(64);
  EXPECT_NEAR(latest().limits.at(0).microseconds / one_line, 1, 0.1);
}

TEST(Sample, FinishesAQuickLaunchThatWritesIntegers) {
  std::vector<int> all(5000);
  std::iota(all.begin(), all.end(), 0);
  for (int launch = 0; launch < 20; ++launch) ASSERT_EQ(launch_numbering(5000), all);
}

TEST(Sample, ReachesSizesThatCouldNotRun) {
  launch_copy(1 << 20, 256, 1 << 28);
  const wbw::Estimate full = latest();
  EXPECT_EQ(full.limited_by, "bandwidth");
  EXPECT_DOUBLE_EQ(full.bytes, 32.0 * (1 << 28));
  const double share_of_peak = full.bytes / full.microseconds / 1000 / full.peak_gigabytes;
  EXPECT_GT(share_of_peak, 0.6);
  EXPECT_LT(share_of_peak, 1);
  launch_copy(132, 32, 1 << 24);
  EXPECT_EQ(latest().limited_by, "latency");
}

// It comes last, since it cannot be undone.
TEST(Sample, EndsWhenATestTakesCharge) {
  wbw::start();
  launch_atomics(1);
  EXPECT_FALSE(wbw::launches().back().estimate);
  EXPECT_EQ(wbw::launches().back().counters.at("atomics"), 256U * 256);
}

}  // namespace
