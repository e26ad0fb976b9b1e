/// @file
/// What the emulator records about a program: findings, launches and counters, as plain data.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wbw {

/// A line of the user's source. `line` is 0 when it is not known.
struct SourceLocation {
  std::string file;
  int line = 0;
};

enum class Severity { Warning, Error };

/// Another place that has a part in a finding, such as the allocation or a race's other party.
struct RelatedLocation {
  SourceLocation where;
  std::string role;
};

/// One mistake. Repeats of a kind on the same line are folded into the first.
struct Finding {
  std::string kind;  ///< Such as `out-of-bounds`; docs/findings.md describes each.
  Severity severity = Severity::Error;
  SourceLocation where;
  std::string message;                   ///< The headline.
  std::vector<std::string> explanation;  ///< Paragraphs: what happened, then the likely cause.
  std::vector<RelatedLocation> related;
  /// Narrower than the kind, such as `null-pointer`, for a lesson that explains just that.
  /// `reference` means that no lesson fits.
  std::string topic{};
};

/// Counter names to values; docs/counters.md defines each.
using Counters = std::map<std::string, std::uint64_t>;

/// The share of a launch's counters that one source line caused, without those that are 0.
struct LineCounters {
  SourceLocation where;
  Counters counters;
};

using Extent = std::array<unsigned, 3>;

/// How a launch's threads shared the loads of one allocation, or its stores and atomics. In bytes.
struct ArrayUse {
  std::uint64_t address = 0;
  bool stores = false;
  std::uint64_t begin = ~std::uint64_t{0};  ///< The lowest offset that was used.
  std::uint64_t end = 0;
  std::uint64_t bytes = 0;
  std::uint64_t busiest_thread = 0;
  std::uint64_t busiest_block = 0;
  SourceLocation where{};
};

/// How parallel a launch was. It is measured only after start().
struct Parallelism {
  std::vector<ArrayUse> arrays;
  std::uint64_t longest_chain = 0;   ///< Of memory accesses and warp operations, one after another.
  std::uint64_t parallel_chain = 0;  ///< The same, if steps that few threads share took no time.
  std::uint64_t serial_accesses = 0;  ///< In the longest such step.
  SourceLocation serial_step;
  std::string repeated_store;  ///< Two threads that store the same value in one element, if any.
  SourceLocation repeated_at;
};

/// How blocks take turns. A GPU may do any of these, so a kernel whose blocks wait for each other
/// must get through them all.
enum class Turns {
  Fair,        ///< Another block starts whenever those under way are waiting.
  OneAtATime,  ///< No block starts until the one before has finished.
  /// The first lanes to poll global memory stop there, until all other blocks have finished.
  FirstPollIsSlow,
};

/// What a model says of a launch's time on a real card; docs/estimates.md explains each part.
struct Estimate {
  struct Limit {
    std::string name;
    double microseconds = 0;
  };
  struct Line {
    SourceLocation where;
    double share = 0;  ///< Of the longest limit.
  };
  std::string card;
  double microseconds = 0;         ///< Between two events.
  double queued_microseconds = 0;  ///< What it adds straight after another launch.
  std::string limited_by;
  std::vector<Limit> limits;  ///< The longest first, as with the lines.
  std::vector<Line> lines;
  double operations = 0;  ///< Of floating point.
  double bytes = 0;       ///< To and from device memory, if the caches start cold.
  double peak_gflops = 0;
  double peak_gigabytes = 0;
};

/// A kernel launch that the device accepted.
struct Launch {
  std::string kernel;  ///< Its name in the source, without parameters.
  Extent grid{};
  Extent block{};
  std::uint64_t dynamic_shared_bytes = 0;
  int device = 0;
  Counters counters;  ///< Every name is present, but of `asm.` names only those that ran.
  std::vector<LineCounters> lines;
  unsigned registers = 0;         ///< Of each thread; an estimate.
  std::uint64_t local_bytes = 0;  ///< Of each thread.
  double occupancy = 0;  ///< From 0 to 1: the share of a multiprocessor that such blocks can fill.
  Parallelism work{};
  std::string printed{};               ///< By its threads. It is kept only after start().
  std::optional<Estimate> estimate{};  ///< Only if it was asked for, which no test can do.
};

}  // namespace wbw
