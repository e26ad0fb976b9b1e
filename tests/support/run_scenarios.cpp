// Findings, launches, calls and emulated machines.
#include "kernels.hpp"
#include "scenario.hpp"

using namespace grading;
using Ints = std::vector<int>;

namespace {

Run run_idle_kernel() {
  return run([] { launch_idle_kernel(2); });
}

void run_line(Turns turns, bool takes_a_ticket, bool posts_first) {
  take_turns(turns);
  set_step_limit(100'000);
  const DeviceArray<int> flags(Ints(7));
  run([&] { wait_in_line(flags.data(), 6, takes_a_ticket, posts_first); });
  expect_equal("flags", flags, Ints{takes_a_ticket ? 6 : 0, 1, 1, 1, 1, 1, 1});
}

void allocate_and_free() {
  void* memory = nullptr;
  if (cudaMalloc(&memory, 4) != cudaSuccess) return;
  cudaMemset(memory, 0, 4);
  cudaFree(memory);
}

}  // namespace

SCENARIO(RecordsOnlyWhatTheAnswerDid, Where::Anywhere, "passed") {
  run_idle_kernel();
  const auto out = DeviceArray<int>::poisoned(7);
  void* kept = nullptr;
  const Run ran = run([&] {
    cudaMalloc(&kept, 4);
    count_up(out.data(), 7, 2);
    cudaDeviceSynchronize();
  });
  cudaFree(kept);
  expect_value("calls", ran.calls.size(), 3);
  expect_value("launch calls", ran.count_calls("cudaLaunchKernel"), 1);
  expect_value("allocations", ran.allocations_left, 1);
  expect_launch(ran, 2, 4);
  expect_waited(ran);
  expect_kernel_wrote(ran, "out", out);
  expect_kernel_wrote(ran, "its copy", out.to_host());
  expect_kernel_stored(ran, 7 * sizeof(int));
}

SCENARIO(CallsKeepTheirStreamsAndEvents, Where::Anywhere, "passed") {
  const auto out = DeviceArray<int>::poisoned(1);
  cudaStream_t stream = nullptr;
  std::vector<cudaEvent_t> events(2);
  cudaStreamCreate(&stream);
  for (cudaEvent_t& event : events) cudaEventCreate(&event);
  float milliseconds = -1;
  const Run ran = run([&] {
    cudaEventRecord(events[0], stream);
    cudaMemsetAsync(out.data(), 0, sizeof(int), stream);
    launch_idle_kernel(1);
    cudaEventRecord(events[1], stream);
    cudaEventSynchronize(events[1]);
    cudaEventElapsedTime(&milliseconds, events[0], events[1]);
  });
  expect_value("calls", ran.calls.size(), 6);
  expect(ran.calls[0].stream == stream && ran.calls[0].events.at(0) == events[0], "the record");
  expect(ran.calls[1].stream == stream && ran.calls[1].events.empty(), "the memset");
  expect(ran.calls[2].stream == nullptr, "the launch");
  expect(ran.calls[5].events == events, "the two events");
  expect_value("the time", ran.calls[5].milliseconds, milliseconds);
  for (cudaEvent_t event : events) cudaEventDestroy(event);
  cudaStreamDestroy(stream);
}

SCENARIO(CopiesKeepTheirEnds, Where::Anywhere, "passed") {
  const DeviceArray<int> in(std::vector<int>{1, 2, 3});
  const auto out = DeviceArray<int>::poisoned(3);
  const Run ran =
      run([&] { cudaMemcpyPeerAsync(out.data() + 1, 0, in.data(), 0, 2 * sizeof(int), nullptr); });
  expect(ran.calls.at(0).to == out.data() + 1 && ran.calls[0].from == in.data(), "the ends");
  expect_value("the size", ran.calls[0].bytes, 2 * sizeof(int));
}

SCENARIO(OverrunByOneElement, Where::Anywhere, "failed",
         {"With n = 7:", "past the end", "[out-of-bounds]"}) {
  for_each_size({7}, [](int n) {
    const auto out = DeviceArray<int>::poisoned(n);
    run([&] { count_up(out.data(), n + 1, 2); });
  });
}

SCENARIO(WriteBeforeTheStart, Where::Gpu, "failed", {"before the start"}) {
  const auto out = DeviceArray<int>::poisoned(4);
  count_up(out.data() - 1, 4, 1);
}

SCENARIO(FindingComesBeforeWrongValues, Where::Anywhere, "failed",
         {"[out-of-bounds]", "a mere wrong value"}) {
  const auto out = DeviceArray<int>::poisoned(3);
  count_up(out.data(), 4, 1);
  fail("a mere wrong value");
}

SCENARIO(SkippingHidesNoFinding, Where::Anywhere, "failed", {"[leak]"}) {
  void* memory = nullptr;
  cudaMalloc(&memory, 4);
  skip("never mind");
}

SCENARIO(Leak, Where::Anywhere, "failed", {"[leak]"}) {
  void* memory = nullptr;
  run([&] { cudaMalloc(&memory, 4); });
}

SCENARIO(UninitializedArrayIsSeen, Where::Emulator, "failed", {"[uninitialized-read]"}) {
  const auto value = DeviceArray<int>::uninitialized(1);
  run([&] { increment(value.data()); });
}

SCENARIO(EndlessKernel, Where::Emulator, "failed", {"[step-limit]"}) {
  set_step_limit(10'000);
  const DeviceArray<int> flag(Ints{0});
  run([&] { spin_while_zero(flag.data()); });
}

SCENARIO(BlocksMayWaitForEachOther, Where::Emulator, "passed") {
  run_line(Turns::Fair, false, false);
  run_line(Turns::OneAtATime, true, false);
  run_line(Turns::FirstPollIsSlow, false, true);
}

SCENARIO(WaitsForABlockThatHasNotStarted, Where::Emulator, "failed",
         {"has not started", "[step-limit]", "ticket"}) {
  run_line(Turns::OneAtATime, false, true);
}

SCENARIO(WaitsBeforePosting, Where::Emulator, "failed", {"one slow block", "[step-limit]"}) {
  run_line(Turns::FirstPollIsSlow, true, false);
}

SCENARIO(PendingError, Where::Anywhere, "failed", {"left a CUDA error", "cudaErrorInvalidDevice"}) {
  run([] { cudaSetDevice(99); });
}

SCENARIO(ProvokedFaultsPass, Where::Anywhere, "passed") {
  const Run refused = run_provoking({"invalid-launch"}, [] { launch_idle_kernel(4096); });
  expect_finding(refused, "invalid-launch");
  expect(refused.pending_error != cudaSuccess && refused.launches.empty(), "it was not refused");

  const DeviceArray<int> lost_in_the_reset(Ints{1});
  const Run faulted = run_provoking({"out-of-bounds", "device-access-to-host-memory"},
                                    [] { count_up(nullptr, 1, 1); });
  expect_value("The error", faulted.pending_error, cudaErrorIllegalAddress);
}

SCENARIO(AnotherFaultThanTheProvokedOne, Where::Emulator, "failed", {"[invalid-launch]"}) {
  run_provoking({"out-of-bounds"}, [] { launch_idle_kernel(4096); });
}

SCENARIO(ProvokedFaultNeverMet, Where::Emulator, "failed", {"never met it"}) {
  expect_finding(run_provoking({"invalid-launch"}, [] {}), "invalid-launch");
}

SCENARIO(NoLaunch, Where::Anywhere, "failed", {"launched no kernel"}) {
  expect_kernel_wrote(run([] {}), "out", Ints{1});
}

SCENARIO(HostWorkBesideAnIdleKernel, Where::Emulator, "failed", {"No thread wrote element 0"}) {
  const DeviceArray<int> out(Ints{1, 2});
  expect_kernel_wrote(run_idle_kernel(), "out", out);
}

SCENARIO(IdleKernelStoresNothing, Where::Emulator, "failed", {"did not store the result"}) {
  expect_kernel_stored(run_idle_kernel(), sizeof(int));
}

SCENARIO(WrongLaunchShape, Where::Anywhere, "failed",
         {"2 x 3 blocks of 1 thread, but yours has 1 block of 2 threads"}) {
  expect_launch(run_idle_kernel(), {2, 3}, 1);
}

SCENARIO(TwoLaunches, Where::Anywhere, "failed", {"your code made 2"}) {
  only_launch(run([] {
    launch_idle_kernel(1);
    launch_idle_kernel(1);
  }));
}

SCENARIO(WaitingBeforeTheLaunchIsNoUse, Where::Anywhere, "failed", {"without waiting"}) {
  expect_waited(run([] {
    cudaDeviceSynchronize();
    launch_idle_kernel(1);
  }));
}

SCENARIO(CountersBelongToOneRun, Where::Emulator, "passed") {
  const auto out = DeviceArray<int>::poisoned(8);
  for (int round = 0; round < 2; ++round) {
    const Run ran = run([&] { count_up(out.data(), 8, 2); });
    expect_value("requests", ran.counter("global_store_requests"), 2);
    expect_value("bytes copied", ran.counter("bytes_copied_to_device"), 0);
  }
}

SCENARIO(MisspeltCounter, Where::Emulator, "failed", {"no counter named instrucions"}) {
  run_idle_kernel().counter("instrucions");
}

SCENARIO(NoKernelIsNotZeroInstructions, Where::Emulator, "failed", {"launched no kernel"}) {
  run([] {}).counter("instructions");
}

SCENARIO(ChoosesMachines, Where::Emulator, "passed") {
  int devices = 0;
  use_machine("none");
  run([&] { expect_value("The result", cudaGetDeviceCount(&devices), cudaErrorNoDevice); });
  use_machine("two_cards");
  cudaGetDeviceCount(&devices);
  expect_value("devices", devices, 2);
}

SCENARIO(ChangingMachineHidesNoLeak, Where::Emulator, "failed", {"[leak]"}) {
  scenario_Leak();
  use_machine("old_card");
}

SCENARIO(UnknownMachine, Where::Emulator, "failed", {"This test is faulty", "abacus"}) {
  use_machine("abacus");
}

SCENARIO(FailsEachCallInTurn, Where::Emulator, "passed") {
  const auto failed_call = [](int index) {
    return run_with_failing_call(index, cudaErrorMemoryAllocation, allocate_and_free).failed_call;
  };
  expect_value("call 0", failed_call(0), "cudaMalloc");
  expect_value("call 1", failed_call(1), "cudaMemset");
  expect_value("call 2", failed_call(2), "");
}

SCENARIO(GpuSkipsMachines, Where::Gpu, "skipped", {"Only the emulator"}) { use_machine("none"); }

SCENARIO(GpuSkipsCounters, Where::Gpu, "skipped", {"Only the emulator"}) {
  run_idle_kernel().counter("instructions");
}

SCENARIO(GpuSkipsFailures, Where::Gpu, "skipped", {"Only the emulator"}) {
  run_with_failing_call(0, cudaErrorMemoryAllocation, allocate_and_free);
}
