#include <cuda_runtime.h>
#include <gtest/gtest.h>

#include <wbw/emulator.hpp>

#include "kernels.hpp"

namespace {

const void* handle(Kernel kernel) { return reinterpret_cast<const void*>(kernel); }

cudaError_t launch(Kernel kernel, unsigned threads) {
  wbw::start();
  float* data = nullptr;
  int n = 3;
  cudaMalloc(&data, kFloats * sizeof(float));
  cudaMemset(data, 0, kFloats * sizeof(float));
  void* arguments[] = {&data, &n};
  return cudaLaunchKernel(handle(kernel), 1, threads, arguments, 0, nullptr);
}

wbw::Launch run(Kernel kernel, unsigned threads = 32) {
  EXPECT_EQ(launch(kernel, threads), cudaSuccess);
  EXPECT_TRUE(wbw::findings().empty()) << wbw::describe(wbw::findings().at(0));
  return wbw::launches().at(0);
}

std::uint64_t local_requests(const wbw::Launch& launch) {
  return launch.counters.at("local_load_requests") + launch.counters.at("local_store_requests");
}

TEST(LocalMemory, AnArrayIsInRegistersOnceItsLoopsAreUnrolled) {
  for (const Kernel kernel : {kUnrolledArray, kArrayWithConstantTrips, kArrayByReference}) {
    const wbw::Launch launch = run(kernel);
    EXPECT_EQ(launch.local_bytes, 0U) << launch.kernel;
    EXPECT_EQ(local_requests(launch), 0U) << launch.kernel;
  }
}

TEST(LocalMemory, NeitherACopiedStructNorManyAddressesNeedIt) {
  for (const Kernel kernel : {kStructOrZeros, kManyAddresses}) {
    const wbw::Launch launch = run(kernel);
    EXPECT_EQ(launch.local_bytes, 0U) << launch.kernel;
    EXPECT_EQ(local_requests(launch), 0U) << launch.kernel;
  }
}

TEST(LocalMemory, UnrollOneKeepsAnArrayInMemory) {
  const wbw::Launch launch = run(kRolledArray);
  EXPECT_EQ(launch.local_bytes, 32U);
  EXPECT_EQ(launch.counters.at("local_load_requests"), 3U * 8 + 8);
}

TEST(LocalMemory, OnlyAnArrayWithAComputedIndexCounts) {
  for (const Kernel kernel : {kIndexedArray, kOneArrayOfTwo}) {
    const wbw::Launch launch = run(kernel);
    EXPECT_EQ(launch.local_bytes, 64U) << launch.kernel;
    EXPECT_EQ(launch.counters.at("local_store_requests"), 16U) << launch.kernel;
    EXPECT_EQ(launch.counters.at("local_load_requests"), 1U) << launch.kernel;
  }
}

TEST(LocalMemory, AnArrayTooLargeForRegistersCounts) {
  const wbw::Launch launch = run(kLargeFrame);
  EXPECT_EQ(launch.local_bytes, 4096U);
  EXPECT_GE(local_requests(launch), 2U * 3 * 1024);
}

TEST(LocalMemory, TheFrameOfARecursiveFunctionCounts) {
  const wbw::Launch launch = run(kFrameInCallee);
  EXPECT_GE(launch.local_bytes, 32U);
  EXPECT_EQ(launch.counters.at("local_load_requests"), 15U);
}

TEST(LocalMemory, ATensorMapStaysAmongTheParameters) {
  wbw::start();
  cudaFuncAttributes attributes{};
  ASSERT_EQ(cudaFuncGetAttributes(&attributes, kWithTensorMap), cudaSuccess);
  EXPECT_EQ(attributes.localSizeBytes, 0U);
}

TEST(Copies, OnlyThoseThatTravelDuringAReadOverlap) {
  EXPECT_EQ(run(kCopyThenWait).counters.at("overlapped_copy_bytes"), 0U);
  EXPECT_EQ(run(kCopyAhead).counters.at("overlapped_copy_bytes"), 2U * 128);
}

TEST(Instructions, UnrollingSavesALoopsBranches) {
  EXPECT_EQ(run(kSumRolled).counters.at("branches"), 65U);
  EXPECT_EQ(run(kSumByFours).counters.at("branches"), 17U);
  EXPECT_EQ(run(kSumUnrolled).counters.at("branches"), 0U);
}

TEST(Instructions, AnUnrolledSumIsALoadAndAnAdditionForEachValue) {
  const wbw::Counters unrolled = run(kSumUnrolled).counters;
  EXPECT_GE(unrolled.at("instructions"), 2U * 64);
  EXPECT_LE(unrolled.at("instructions"), 2U * 64 + 10);
  EXPECT_EQ(unrolled.at("thread_instructions"), 32 * unrolled.at("instructions"));
  const std::uint64_t by_fours = run(kSumByFours).counters.at("instructions");
  EXPECT_GT(by_fours, unrolled.at("instructions"));
  EXPECT_LT(by_fours, run(kSumRolled).counters.at("instructions"));
}

TEST(Instructions, ThoseOfTheUsersAsmAreCountedByName) {
  wbw::Counters by_name;
  for (const auto& [name, count] : run(kWithAsm).counters) {
    if (name.rfind("asm.", 0) == 0) by_name[name] = count;
  }
  const wbw::Counters expected = {
      {"asm.%laneid", 32}, {"asm.setp.lt.u32", 32}, {"asm.shl.b32", 4}, {"asm.bfe.u32", 3 * 32}};
  EXPECT_EQ(by_name, expected);
}

TEST(Instructions, WorkThatNobodyUsesIsFree) {
  const std::uint64_t plain = run(kSumUnrolled).counters.at("instructions");
  const wbw::Counters wasteful = run(kSumWithDeadWork).counters;
  EXPECT_EQ(wasteful.at("instructions"), plain);
  EXPECT_GE(wasteful.at("unoptimised_instructions"),
            run(kSumUnrolled).counters.at("unoptimised_instructions") + 2 * 64UL);
}

TEST(Registers, LimitOccupancy) {
  const wbw::Launch launch = run(kHungry, 256);
  EXPECT_GT(launch.registers, 96U);
  EXPECT_LE(launch.registers, 128U);
  EXPECT_EQ(launch.local_bytes, 0U);
  EXPECT_EQ(launch.occupancy, 0.25);
  EXPECT_EQ(run(kSumRolled, 256).occupancy, 1);

  int blocks = 0;
  ASSERT_EQ(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, handle(kHungry), 256, 0),
            cudaSuccess);
  EXPECT_EQ(blocks, 2);
  int grid = 0;
  int threads = 0;
  ASSERT_EQ(cudaOccupancyMaxPotentialBlockSize(&grid, &threads, kHungry), cudaSuccess);
  EXPECT_EQ(threads, 512);
}

TEST(Registers, AreAmongAKernelsAttributes) {
  const unsigned registers = run(kHungry).registers;
  cudaFuncAttributes attributes{};
  ASSERT_EQ(cudaFuncGetAttributes(&attributes, handle(kHungry)), cudaSuccess);
  EXPECT_EQ(attributes.numRegs, static_cast<int>(registers));
  EXPECT_EQ(attributes.maxThreadsPerBlock, 512);
  EXPECT_EQ(attributes.localSizeBytes, 0U);
  ASSERT_EQ(cudaFuncGetAttributes(&attributes, handle(kIndexedArray)), cudaSuccess);
  EXPECT_EQ(attributes.localSizeBytes, 64U);
}

TEST(Registers, ABlockThatNeedsTooManyIsRefused) {
  EXPECT_EQ(launch(kHungry, 512), cudaSuccess);
  EXPECT_EQ(launch(kHungry, 513), cudaErrorLaunchOutOfResources);
  EXPECT_TRUE(wbw::launches().empty());
  ASSERT_EQ(wbw::findings().size(), 1U);
  EXPECT_EQ(wbw::findings()[0].kind, "invalid-launch");
  EXPECT_NE(wbw::findings()[0].explanation.at(0).find("enough for 512 such threads"),
            std::string::npos);
}

TEST(Registers, LaunchBoundsMakeTheExcessSpill) {
  const wbw::Launch launch = run(kHungryWithin1024, 1024);
  EXPECT_EQ(launch.registers, 64U);
  EXPECT_GE(launch.local_bytes, (96U - 64) * 4);
  EXPECT_GT(local_requests(launch), 0U);
  EXPECT_EQ(run(kHungryForFourBlocks).registers, 80U);
}

}  // namespace
