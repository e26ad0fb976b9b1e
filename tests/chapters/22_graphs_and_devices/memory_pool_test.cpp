#include "memory_pool.hpp"

#include <algorithm>
#include <cstdint>

#include "queues.hpp"

using namespace grading;

namespace {

std::uint64_t attribute_of(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  std::uint64_t value = 0;
  cudaMemPoolGetAttribute(pool, attribute, &value);
  return value;
}

// The test's own, so that the two functions earn their points separately.
struct Pool {
  Pool() {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, 0};
    cudaMemPoolCreate(&handle, &properties);
  }
  ~Pool() { cudaMemPoolDestroy(handle); }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  cudaMemPool_t handle = nullptr;
};

// The inputs are quarters, so a float holds every step exactly.
std::vector<double> sharpened(const std::vector<float>& in) {
  const int n = static_cast<int>(in.size());
  std::vector<double> out(in.begin(), in.end());
  for (int pass = 0; pass < 3; ++pass) {
    const std::vector<double> old = out;
    for (int i = 0; i < n; ++i) {
      out[i] = (old[std::max(i - 1, 0)] + 2 * old[i] + old[std::min(i + 1, n - 1)]) / 4;
    }
  }
  for (int i = 0; i < n; ++i) out[i] = 2 * in[i] - out[i];
  return out;
}

// A GPU often wins a race by luck, so the order is checked as well as the numbers.
void expect_ordered(const Run& ran, const std::vector<cudaStream_t>& streams) {
  const queues::Order before = queues::order_of(ran);
  std::vector<size_t> launches;
  std::vector<cudaStream_t> used;
  for (const auto& [i, earlier] : before) {
    if (!queues::is_launch(ran.calls[i])) continue;
    launches.push_back(i);
    used.push_back(ran.calls[i].stream);
  }
  expect(used == streams, "There should be three launches in blur_stream, then one in out_stream.");
  expect(before.at(launches[3]).count(launches[2]) != 0,
         "Nothing makes the last launch wait for the blurs.");
  bool frees_last = false;
  for (const auto& [i, earlier] : before) {
    const size_t next = *std::lower_bound(launches.begin(), launches.end() - 1, i);
    expect(!queues::is_allocation(ran.calls[i]) || before.at(next).count(i) != 0,
           "A launch may start before an allocation that your code queued ahead of it.\nAllocate "
           "in the stream that uses the memory first.");
    frees_last |= ran.calls[i].name == "cudaFreeAsync" && earlier.count(launches[3]) != 0;
  }
  expect(frees_last, "No cudaFreeAsync waits for the last launch, which reads a temporary array.");
}

// Returns the most bytes of the pool that were in use at a time.
std::uint64_t check_sharpen(int n) {
  const std::vector<float> values = random_exact_floats(n);
  const DeviceArray<float> in(values);
  const auto out = DeviceArray<float>::poisoned(n);
  const Pool pool;
  const queues::Stream blur;
  const queues::Stream last;
  show_input("in", values);

  const Run ran =
      run([&] { queue_sharpen(in.data(), out.data(), n, pool.handle, blur.handle, last.handle); });

  expect_equal("out", out, sharpened(values));
  expect_kernel_wrote(ran, "out", out);
  const std::uint64_t most = attribute_of(pool.handle, cudaMemPoolAttrUsedMemHigh);
  expect(most >= n * sizeof(float) && ran.count_calls("cudaMalloc") == 0,
         "The result is right, but your function should take its temporary arrays from the pool "
         "that it is given.");
  queues::expect_only_queues(ran);
  expect_ordered(ran, {blur.handle, blur.handle, blur.handle, last.handle});
  queues::expect_events_destroyed(ran);
  if (on_emulator()) expect_blocks(ran, n / 2048);
  return most;
}

}  // namespace

GRADED_TEST(AllocatesAndFreesInStreamOrder, 5) {
  for_each_size({1, 33, 257, 16411}, check_sharpen);
}

GRADED_TEST(HoldsTwoArraysAtMost, 2) {
  // A GPU rounds sizes up, but not this one.
  for_each_size({1024}, [](int n) {
    const std::uint64_t most = check_sharpen(n);
    expect(most <= 2 * n * sizeof(float),
           text(most, " bytes of the pool were in use at once, and full marks need at most ",
                2 * n * sizeof(float), ".\nFree each array as soon as its last use is queued."));
  });
}

GRADED_TEST(MakesAPoolThatKeepsItsMemory, 3) {
  if (on_emulator()) use_machine("two_h100s");
  const int device = on_emulator() ? 1 : 0;
  for (const std::size_t kept : {std::size_t{64} << 20, std::size_t{5} << 30}) {
    cudaMemPool_t pool = nullptr;
    run([&] { pool = make_pool(device, kept); });
    cudaMemPool_t given = nullptr;
    cudaDeviceGetDefaultMemPool(&given, device);
    expect(pool != nullptr && pool != given, "make_pool should return a new pool.");
    expect_value("The pool's release threshold",
                 attribute_of(pool, cudaMemPoolAttrReleaseThreshold), kept);
    // Only a pool of the device itself is accepted here.
    expect(cudaDeviceSetMemPool(device, pool) == cudaSuccess,
           text("The pool should be on device ", device, "."));
    cudaDeviceSetMemPool(device, given);
    cudaMemPoolDestroy(pool);
  }
}
