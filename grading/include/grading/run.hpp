/// @file
/// Calling an answer, and checking how it did its work.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grading/device_array.hpp"

namespace grading {

/// A launch that the device accepted.
struct Launch {
  dim3 grid;
  dim3 block;
  std::size_t dynamic_shared_bytes = 0;
  int device = 0;
  std::string printed = {};  ///< By its threads. Empty on a GPU.

  unsigned long long blocks() const { return 1ULL * grid.x * grid.y * grid.z; }
  unsigned threads_per_block() const { return block.x * block.y * block.z; }
};

/// A call of the runtime API. A `<<<...>>>` launch is `cudaLaunchKernel`.
struct Call {
  std::string name;
  cudaError_t result = cudaSuccess;
  cudaStream_t stream = nullptr;         ///< The stream that it was given; null for the default.
  std::vector<cudaEvent_t> events = {};  ///< The events that it was given, in order.
  float milliseconds = 0;                ///< What `cudaEventElapsedTime` answered.
  const void* to = nullptr;              ///< Where a copy goes. On a GPU, not for a symbol.
  const void* from = nullptr;            ///< Where it comes from, likewise.
  std::size_t bytes = 0;                 ///< How much it moves, likewise.
};

/// What one line of a kernel did in a run.
struct Line {
  std::string where;      ///< `file:line`
  std::string quotation;  ///< Its number and text, as a compiler would show them.
  std::vector<std::pair<std::string, unsigned long long>> counters;  ///< Read through counter().

  /// Its share of a counter.
  double counter(const std::string& name) const;
};

/// What an answer did during one run().
struct Run {
  std::vector<Launch> launches;
  std::vector<Call> calls;
  int allocations_left = 0;                 ///< Allocations made, less allocations freed.
  cudaError_t pending_error = cudaSuccess;  ///< The error left behind, where a run allows one.
  std::vector<std::string> provoked;        ///< The kinds that run_provoking() found and allowed.
  std::string failed_call;                  ///< The first call made to fail; empty if none was.
  std::vector<std::pair<std::string, unsigned long long>> counters;  ///< Read through counter().
  std::vector<Line> lines;                                           ///< Empty on a GPU.
  std::string sent;     ///< The bytes that the host made for the device; read through host_sent().
  std::string fetched;  ///< The bytes that threads stored and that reached the host.

  /// How often the runtime function `name` was called.
  int count_calls(const std::string& name) const;

  /// A counter of docs/counters.md, summed over the run. On a GPU, skips the test.
  unsigned long long counter(const std::string& name) const;
};

/// Calls the answer, then waits for the device. An error finding, or a CUDA error left pending,
/// fails the test there and then, and a broken rule of docs/rules.md at its end.
/// Make the test's own arrays outside `answer`.
Run run(const std::function<void()>& answer);

/// As run(), for a fault made on purpose: findings of these `kinds` and a pending CUDA error are
/// allowed. A sticky error loses the device for good, so it must be the test's last use of it.
Run run_provoking(const std::vector<std::string>& kinds, const std::function<void()>& answer);

/// As run(), but `choose` is asked before each runtime call, and any result but `cudaSuccess` is
/// the error with which that call fails. On a GPU, skips the test.
Run run_with_failures(const std::function<cudaError_t(const std::string& call)>& choose,
                      const std::function<void()>& answer);

/// As run(), but the call numbered `index`, from 0, fails with `error`. Calls that free memory are
/// not numbered, since no answer could avoid a leak then. On a GPU, skips the test.
Run run_with_failing_call(int index, cudaError_t error, const std::function<void()>& answer);

/// On the emulator, expects that run_provoking() met a finding of this kind.
void expect_finding(const Run& ran, const std::string& kind);

/// Expects exactly one launch, and returns it.
Launch only_launch(const Run& ran);

/// Expects exactly one launch, of this shape.
void expect_launch(const Run& ran, dim3 grid, dim3 block);

/// Expects that the answer itself waited for its last launch, by synchronising or by a copy.
void expect_waited(const Run& ran);

/// Expects a launch and, on the emulator, that threads wrote every element of `result`: a device
/// array, or a host array that holds what was copied from the device. An empty one passes.
void expect_kernel_wrote(const Run& ran, const std::string& name, const ArrayView& result);

/// As expect_kernel_wrote(), and on the emulator that no thread wrote two elements. It is for a
/// device array, where the task asks for one launch with a thread for each element.
void expect_one_thread_each(const Run& ran, const std::string& name, const ArrayView& result);

/// For a result that needs no input array. On the emulator, sending more than a few settings and
/// `allowed_bytes` to the device breaks the rule that kernels compute the result.
void expect_no_table(const Run& ran, std::size_t allowed_bytes = 0);

/// Expects a launch and, on the emulator, that kernels stored enough to hold `bytes`. It is the
/// weaker check for a result that may pass through the host's variables, such as a return value.
void expect_kernel_stored(const Run& ran, std::size_t bytes);

/// Whether the host had these very values, and passed them to the device in a copy, in managed
/// memory or as a kernel's arguments. It is for a result too short for the rules to judge, such as
/// one sum: choose one that no input equals. On a GPU, skips the test.
bool host_sent(const Run& ran, const ArrayView& values);

/// The thread whose store gave an element its value.
struct Writer {
  uint3 block;
  uint3 thread;
  std::string where;  ///< `file:line` of the store.
};

/// Who wrote the byte at `address`; empty if no thread did. On a GPU, skips the test.
std::optional<Writer> writer_of(const void* address);

/// "thread 3 of block 1", or with more dimensions "thread (3, 2) of block (1, 0)".
std::string to_text(const Writer& writer);

}  // namespace grading
