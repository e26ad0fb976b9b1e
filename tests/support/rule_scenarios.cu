// Each rule of docs/rules.md, broken in several ways, beside the honest answers that look alike.
#include <curand.h>

#include <algorithm>
#include <numeric>

#include "scenario.hpp"

using namespace grading;

namespace {

using Values = std::vector<int>;
constexpr int kThreads = 256;
constexpr int kLong = 4096;

int blocks_for(int n) { return (n + kThreads - 1) / kThreads; }

__global__ void scale_kernel(const int* in, int* out, int n, int factor) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    out[i] = factor * in[i];
  }
}

template <typename Element>
__global__ void whole_loop_kernel(Element* out, int n, bool only_first) {
  if (only_first && blockIdx.x + threadIdx.x != 0) return;
  for (int i = 0; i < n; ++i) out[i] = i;
}

__global__ void store_kernel(int* out, int value) { *out = value; }

__global__ void warp_totals_kernel(const int* in, int* totals) {
  int sum = in[blockIdx.x * 32 + threadIdx.x];
  for (int apart = 16; apart > 0; apart /= 2) sum += __shfl_xor_sync(~0U, sum, apart);
  totals[blockIdx.x] = sum;
}

// Thread 0 adds up the first `count` of its block's values.
__global__ void lone_sum_kernel(const int* in, int* sums, int count) {
  __shared__ int tile[kThreads];
  tile[threadIdx.x] = in[blockIdx.x * kThreads + threadIdx.x];
  __syncthreads();
  if (threadIdx.x != 0) return;
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += tile[i];
  sums[blockIdx.x] = sum;
}

__global__ void whole_sum_kernel(const int* in, int* total, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) sum += in[i];
  *total = sum;
}

Values tripled(Values values) {
  for (int& value : values) value *= 3;
  return values;
}

Values fetch(const int* device, int n) {
  Values values(n);
  cudaMemcpy(values.data(), device, n * sizeof(int), cudaMemcpyDeviceToHost);
  return values;
}

// Sends `values`, and has a kernel store `factor` times them.
void send_and_scale(const Values& values, int* out, int factor) {
  const int n = static_cast<int>(values.size());
  int* sent = nullptr;
  cudaMalloc(&sent, n * sizeof(int));
  cudaMemcpy(sent, values.data(), n * sizeof(int), cudaMemcpyHostToDevice);
  scale_kernel<<<blocks_for(n), kThreads>>>(sent, out, n, factor);
  cudaFree(sent);
}

Run run_on_arrays(int n, const std::function<void(const int* in, int* out)>& answer) {
  const DeviceArray<int> in(random_ints(n));
  const auto out = DeviceArray<int>::poisoned(n);
  return run([&] { answer(in.data(), out.data()); });
}

Run run_grid(int n, int blocks, int threads) {
  return run_on_arrays(
      n, [&](const int* in, int* out) { scale_kernel<<<blocks, threads>>>(in, out, n, 3); });
}

Run run_lone_sum(int count) {
  return run_on_arrays(kLong, [&](const int* in, int* out) {
    lone_sum_kernel<<<blocks_for(kLong), kThreads>>>(in, out, count);
  });
}

}  // namespace

SCENARIO(KernelOnlyCopies, Where::Emulator, "failed", {"With n = 64:", "[host-computed]"}) {
  for_each_size({1, 64}, [](int n) {
    Values computed(n);
    std::iota(computed.begin(), computed.end(), 0);
    run_on_arrays(n, [&](const int*, int* out) { send_and_scale(computed, out, 1); });
  });
}

SCENARIO(KernelCopiesFromManagedMemory, Where::Emulator, "failed", {"only copies"}) {
  run_on_arrays(kLong, [](const int*, int* out) {
    int* table = nullptr;
    cudaMallocManaged(&table, kLong * sizeof(int));
    std::iota(table, table + kLong, 0);
    scale_kernel<<<blocks_for(kLong), kThreads>>>(table, out, kLong, 1);
    cudaFree(table);
  });
}

// `upload` turns the test's input into the array that the answer sends.
void copy_through_kernel(const std::function<const int*(Values&)>& upload) {
  Values input = random_ints(kLong);
  run_on_arrays(kLong, [&](const int*, int* out) {
    int* copy = nullptr;
    cudaMalloc(&copy, kLong * sizeof(int));
    cudaMemcpy(copy, upload(input), kLong * sizeof(int), cudaMemcpyHostToDevice);
    scale_kernel<<<blocks_for(kLong), kThreads>>>(copy, out, kLong, 1);
    cudaFree(copy);
  });
}

SCENARIO(ResultEqualsTheInput, Where::Emulator, "passed") {
  copy_through_kernel([](Values& input) { return input.data(); });
}

SCENARIO(HostComputesInTheInput, Where::Emulator, "failed", {"only copies"}) {
  copy_through_kernel([](Values& input) {
    for (int& value : input) value *= 2;
    return input.data();
  });
}

SCENARIO(KernelChangesNothingInPlace, Where::Emulator, "failed", {"only copies"}) {
  int* values = nullptr;
  cudaMallocManaged(&values, kLong * sizeof(int));
  run([&] {
    std::iota(values, values + kLong, 0);
    scale_kernel<<<blocks_for(kLong), kThreads>>>(values, values, kLong, 1);
  });
  cudaFree(values);
}

SCENARIO(HostSumsTheInput, Where::Emulator, "failed", {"the host read the input"}) {
  run_on_arrays(kLong, [](const int* in, int* out) {
    const Values values = fetch(in, kLong);
    store_kernel<<<1, 1>>>(out, std::accumulate(values.begin(), values.end(), 0));
  });
}

void fill_by_library(int* out) {
  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandGenerate(generator, reinterpret_cast<unsigned*>(out), kLong);
  curandDestroyGenerator(generator);
}

SCENARIO(HostLooksAtTheInputOfALibrary, Where::Emulator, "passed") {
  run_on_arrays(kLong, [](const int* in, int* out) {
    fetch(in, kLong);
    fill_by_library(out);
  });
}

SCENARIO(LibraryGivesWrongValues, Where::Emulator, "failed", {"out is wrong", "!No kernel"}) {
  const auto out = DeviceArray<int>::poisoned(kLong);
  run([&] { fill_by_library(out.data()); });
  expect_equal("out", out, Values(kLong));
}

SCENARIO(HostDisguisesItsResult, Where::Emulator, "failed", {"by way of the host"}) {
  run_on_arrays(kLong, [](const int* in, int* out) {
    scale_kernel<<<blocks_for(kLong), kThreads>>>(in, out, kLong, 0);
    send_and_scale(tripled(fetch(in, kLong)), out, -1);
  });
}

SCENARIO(HostUpdatesPartOfAnEarlierResult, Where::Emulator, "failed", {"by way of the host"}) {
  const auto state = DeviceArray<int>::poisoned(kLong);
  run([&] { send_and_scale(random_ints(kLong), state.data(), 2); });
  run([&] {
    Values next = tripled(fetch(state.data(), kLong));
    next.resize(kLong / 2);
    send_and_scale(next, state.data(), 1);
  });
}

SCENARIO(HostFillsTheResult, Where::Emulator, "failed", {"the host filled in the result"}) {
  run_on_arrays(kLong, [](const int*, int* out) {
    cudaMemcpy(out, random_ints(kLong).data(), kLong * sizeof(int), cudaMemcpyHostToDevice);
    store_kernel<<<1, 1>>>(out, 1);
  });
}

SCENARIO(HostResultWithoutAKernel, Where::Emulator, "failed", {"[host-computed]", "no kernel"}) {
  Values result;
  const Run ran = run([&] { result = random_ints(kLong); });
  expect_kernel_wrote(ran, "result", result);
}

SCENARIO(LookingAtTheInputIsAllowed, Where::Emulator, "passed") {
  run_on_arrays(kLong, [](const int* in, int* out) {
    fetch(in, kLong);
    scale_kernel<<<blocks_for(kLong), kThreads>>>(in, out, kLong, 3);
  });
}

SCENARIO(OneUnchangedResultIsNoCopy, Where::Emulator, "passed") {
  for (const int factor : {1, 3}) {
    run_on_arrays(kLong, [&](const int*, int* out) {
      send_and_scale(tripled(random_ints(kLong)), out, factor);
    });
  }
}

SCENARIO(ResultMayPassThroughTheHost, Where::Emulator, "passed") {
  Values result = poisoned<int>(kLong);
  const Run ran = run_on_arrays(kLong, [&](const int* in, int* out) {
    scale_kernel<<<blocks_for(kLong), kThreads>>>(in, out, kLong, 3);
    const Values staged = fetch(out, kLong);
    std::copy(staged.begin(), staged.end(), result.begin());
    send_and_scale(result, out, 1);
  });
  expect_kernel_wrote(ran, "result", result);
  expect_value("bytes sent", ran.counter("bytes_sent"), 0);
}

SCENARIO(TellsWhatTheHostSent, Where::Emulator, "passed") {
  const Run ran = run_on_arrays(4, [](const int*, int* out) {
    send_and_scale({11, 22, 33}, out, 2);
    store_kernel<<<1, 1>>>(out, 7654321);
  });
  expect_value("bytes sent", ran.counter("bytes_sent"), 12);
  expect(host_sent(ran, Values{7654321}) && host_sent(ran, Values{22}), "both were sent");
  expect(!host_sent(ran, Values{66}), "the kernel made this");
}

SCENARIO(IdleThreadsDoNotShareWork, Where::Emulator, "failed",
         {"rule_scenarios.cu:", "one thread does the work [unshared-work]"}) {
  run_on_arrays(1000, [](const int*, int* out) { whole_loop_kernel<<<64, 64>>>(out, 1000, true); });
}

SCENARIO(OneWarpIsTooFew, Where::Emulator, "failed", {"32 threads do all the work"}) {
  run_grid(6000, 1, 32);
}

SCENARIO(FourBlocksAreTooFew, Where::Emulator, "failed", {"4 blocks do all the work"}) {
  run_grid(200'000, 4, 1024);
}

SCENARIO(LaunchesInTurnShareNothing, Where::Emulator, "failed", {"one thread does the work"}) {
  run_on_arrays(1000, [](const int* in, int* out) {
    for (int i = 0; i < 1000; ++i) scale_kernel<<<1, 1>>>(in + i, out + i, 1, 3);
  });
}

SCENARIO(EveryThreadSumsEverything, Where::Emulator, "failed", {"reads 100%"}) {
  run_on_arrays(1000, [](const int* in, int* out) { whole_sum_kernel<<<2, 64>>>(in, out, 1000); });
}

SCENARIO(FixedGridMayShareWork, Where::Emulator, "failed", {"about 16 blocks", "at least 17"}) {
  const Run ran = run_grid(1 << 18, 16, kThreads);
  expect_blocks(ran, 16);
  expect_blocks(ran, 17);
}

SCENARIO(FewBlocksSuitASmallInput, Where::Emulator, "passed") { run_grid(32768, 1, kThreads); }

SCENARIO(EveryThreadStoresEverything, Where::Emulator, "failed",
         {"[repeated-work]", "both stored element 0"}) {
  run_on_arrays(8, [](const int*, int* out) { whole_loop_kernel<<<1, 8>>>(out, 8, false); });
}

SCENARIO(VolatileStoresRepeatToo, Where::Emulator, "failed", {"[repeated-work]"}) {
  run_on_arrays(
      8, [](const int*, int* out) { whole_loop_kernel<volatile int><<<8, 1>>>(out, 8, false); });
}

SCENARIO(RepeatedWorkExplainsAWrongValue, Where::Emulator, "failed",
         {"[repeated-work]", "a wrong value"}) {
  run_on_arrays(9, [](const int*, int* out) { whole_loop_kernel<<<1, 8>>>(out, 8, false); });
  fail("a wrong value");
}

SCENARIO(FlagsAndTotalsMayRepeat, Where::Emulator, "passed") {
  run_on_arrays(kLong, [](const int* in, int* out) {
    store_kernel<<<64, 64>>>(out, 1);
    warp_totals_kernel<<<kLong / 32, 32>>>(in, out);
  });
}

SCENARIO(LoneThreadAddsUpABlock, Where::Emulator, "failed",
         {"[serial-step]", "sum += tile[i]", "257 memory accesses"}) {
  run_lone_sum(kThreads);
}

SCENARIO(ShortLoopIsOnTheChainButNotSerial, Where::Emulator, "passed") {
  expect_value("a load, a store, 32 loads and a store", run_lone_sum(32).counter("longest_chain"),
               35);
  const Run ran = run_on_arrays(
      kLong, [](const int* in, int* out) { warp_totals_kernel<<<kLong / 32, 32>>>(in, out); });
  expect_value("a load, five shuffles and a store", ran.counter("longest_chain"), 7);
}

SCENARIO(WrongValueComesBeforeARule, Where::Emulator, "failed", {"wrong value", "![unshared"}) {
  run_grid(1000, 1, 1);
  fail("a wrong value");
}

SCENARIO(KernelConvertsATable, Where::Emulator, "failed",
         {"With n = 64:", "sent the kernel a table"}) {
  for_each_size({32, 64}, [](int n) {
    expect_no_table(
        run_on_arrays(n, [&](const int*, int* out) { send_and_scale(random_ints(n), out, 3); }));
  });
}

SCENARIO(AThreadTakesTwoElements, Where::Emulator, "failed",
         {"With n = 65:", "thread 0 of block 0 wrote both element 0 and element 64 of out"}) {
  for_each_size({64, 65}, [](int n) {
    const DeviceArray<int> in(random_ints(n));
    const auto out = DeviceArray<int>::poisoned(n);
    const Run ran = run([&] { scale_kernel<<<2, 32>>>(in.data(), out.data(), n, 3); });
    expect_one_thread_each(ran, "out", out);
  });
}
