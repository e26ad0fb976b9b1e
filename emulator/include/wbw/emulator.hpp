/// @file
/// The interface through which tests steer the emulator and read what it saw.
/// Students' code never includes it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wbw/results.hpp"

#pragma GCC visibility push(default)
namespace wbw {

/// How the emulator behaves from one start() to the next.
struct Settings {
  /// A file stem in `emulator/machines/`: `h100`, `old_card`, `two_cards`, `none`.
  std::string machine = "h100";
  /// Chooses the order in which blocks run.
  std::uint64_t seed = 1;
  /// Steps that may pass without any block finishing; 0 keeps the default.
  std::uint64_t max_steps = 0;
  /// Paths below this folder are shown relative to it; empty means the working directory.
  std::string relative_to;
  Turns turns = Turns::Fair;
};

/// Begins afresh: all memory, errors, findings and records go. Only the first call, if it keeps the
/// machine, leaves what the program has done so far, and its memory does not count as leaked. From
/// then on the caller is in charge of findings: they are not printed, and change no exit status.
/// @throws std::invalid_argument if there is no such machine.
void start(const Settings& settings = {});

/// Adds the findings that only the end of a program shows: leaks, and work never waited for.
void finish();

/// The findings since start(), or since the last take_findings().
std::vector<Finding> findings();

/// Returns findings() and forgets them: for a fault that a test provokes on purpose.
std::vector<Finding> take_findings();

/// A finding as a compiler would print it, with its source line and what to read.
std::string describe(const Finding& finding);

/// A line of source with its number, as describe() shows it; empty if it cannot be read.
std::string quote(const SourceLocation& where);

/// Called when the host cannot go on, as after it dereferences a device pointer. The finding is
/// already in findings(). The process exits with status 1 when the handler returns.
void on_fatal_finding(std::function<void(const Finding&)> handler);

/// The user's line from which this thread's latest exception was thrown, if it has one.
SourceLocation last_throw();

/// The launches since start(), in order. It is good until the next call of CUDA.
const std::vector<Launch>& launches();

/// Counters of the host's side since start(), such as `bytes_copied_to_device` and `allocations`.
Counters host_counters();

/// One call of the runtime API. A `<<<...>>>` launch is `cudaLaunchKernel`.
struct Call {
  std::string name;
  int result = 0;                  ///< A `cudaError_t`.
  void* stream = nullptr;          ///< The stream that it was given; null for the default stream.
  std::vector<void*> events = {};  ///< The events that it was given, in order.
  float milliseconds = 0;          ///< What `cudaEventElapsedTime` answered.
  const void* to = nullptr;        ///< Where a copy goes.
  const void* from = nullptr;      ///< Where it comes from.
  std::size_t bytes = 0;           ///< How much it moves.
};

/// The runtime calls since start(), in order.
std::vector<Call> calls();

/// Asked before each runtime call that can fail, with its name. A result other than 0 is the
/// `cudaError_t` with which the call fails, without effect and without a finding.
/// `cudaGetLastError` and `cudaPeekAtLastError` are never asked about. start() removes the hook.
void inject_failures(std::function<int(const std::string& call)> hook);

/// How many allocations made by the runtime API have not been freed.
std::size_t live_allocations();

/// The thread whose store gave a byte its value.
struct Writer {
  Extent block{};
  Extent thread{};
  SourceLocation where;
};

/// Who wrote the byte at `address`, which is in device or managed memory, or in host memory that
/// a copy from the device filled. Empty if no thread did.
std::optional<Writer> writer_of(const void* address);

/// The same for `count` bytes that are `stride` apart, and far quicker. Each writer is a number
/// from 1, made of its block's place in the grid and its own in the block. 0 stands for none.
std::vector<std::uint64_t> numbered_writers(const void* first, std::size_t stride,
                                            std::size_t count);

/// Those bytes of a device allocation that hold what threads stored, without the others.
std::string stored_by_kernels(const void* allocation);

/// Data that passed between host and device: in a copy, or in memory that both can reach.
struct Delivery {
  enum class Kind { Sent, Arguments, Fetched };
  Kind kind = Kind::Sent;
  std::uint64_t device_address = 0;
  std::uint64_t bytes = 0;
  std::string made;  ///< The part that the sender made: the host or, if it was fetched, threads.
  std::uint64_t source = 0;  ///< The address from which a copy read it.
};

/// The deliveries since start() or the last call, in order.
std::vector<Delivery> take_deliveries();

}  // namespace wbw
#pragma GCC visibility pop
