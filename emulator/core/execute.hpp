// Runs a kernel.
#pragma once

#include <atomic>
#include <functional>
#include <map>

#include "core/debugger.hpp"
#include "core/texture.hpp"

namespace wbw::core {

/// A step is about one instruction of one warp; memory accesses count for more.
struct Limits {
  /// Steps that may pass without any block finishing.
  std::uint64_t steps = 800'000'000;
  std::uint64_t output_bytes = 8448 << 10;
  std::uint64_t heap_bytes = 8 << 20;
  std::uint64_t stack_bytes = 1024;

  static constexpr std::uint64_t kLaunchStepsFactor = 64;
  static constexpr std::uint32_t kCallDepth = 16384;
  static constexpr std::uint64_t kLocalBytes = 512 << 10;

  /// Steps in a whole launch.
  std::uint64_t launch_steps() const { return steps * kLaunchStepsFactor; }
};

/// What a level of recursion takes of a thread's stack on a GPU.
struct StackUse {
  std::uint64_t least = 0;
  std::uint64_t likely = 0;
};

class Journal;

/// Which part of a launch's blocks to run, when several executors run side by side.
struct Share {
  unsigned index = 0;
  unsigned count = 1;
  Journal* journal = nullptr;
  const std::atomic<bool>* is_cancelled = nullptr;  ///< Looked at between blocks.
};

struct Execution {
  LaunchShape shape;
  std::vector<std::uint8_t> arguments;
  Program* program = nullptr;
  Memory* memory = nullptr;
  const std::map<std::uint64_t, Texture>* textures = nullptr;
  std::vector<Observer*> observers;
  Debugger* debugger = nullptr;  ///< Code with notes needs one.
  /// Called every few thousand steps, with the blocks that have finished since. It may throw.
  std::function<void(std::uint64_t)> pulse;
  Rehearsal* rehearsal = nullptr;  ///< It must be among the observers too.
  std::function<StackUse(const Op& call)> stack_use;
  Limits limits;
  Share share;
  std::vector<std::uint64_t> sample;  ///< If there are any, the only blocks or clusters that run.
  std::uint64_t seed = 0;
  Turns turns = Turns::Fair;
  unsigned multiprocessors = 1;
  std::uint64_t reachable_devices = 1;  ///< A bit for each device whose memory it may use.

  std::uint64_t blocks() const {
    return sample.empty() ? volume(shape.grid) : sample.size() * volume(shape.cluster);
  }
};

/// A launch that a thread has made.
struct ChildLaunch {
  Kernel* kernel = nullptr;
  Extent grid{};
  Extent block{};
  std::uint64_t shared_bytes = 0;
  bool is_tail = false;
  LineId line = kCallersLine;
  std::vector<std::uint8_t> arguments{};
};

struct Outcome {
  std::vector<ChildLaunch> children;
  /// The fault that ended the kernel early, as it would have on hardware.
  std::optional<Fault::Kind> fatal_fault;
  std::string output;
  std::uint64_t steps = 0;
};

Outcome execute(const Execution& execution);

}  // namespace wbw::core
