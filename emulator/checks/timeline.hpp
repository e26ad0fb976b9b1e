// The memory that commands have used and that the host has not waited for. A GPU might not have got
// that far, so another stream or the host must not use it yet.
#pragma once

#include "checks/footprint.hpp"
#include "checks/wording.hpp"

namespace wbw::checks {

using StreamId = std::uint64_t;

/// For each stream, the time up to which its commands are certain to be done.
struct Clock : std::map<StreamId, std::uint64_t> {
  std::uint64_t time_of(StreamId stream) const { return count(stream) != 0 ? at(stream) : 0; }
  bool covers(const Clock& other) const;
};

/// Advances `clock` to cover `other` too.
void join(Clock& clock, const Clock& other);

/// A command, as the check sees it.
struct Work {
  std::string name;  ///< "the launch of sum", "the copy"
  os::HostPlace place{};
  StreamId stream = 0;
  Clock clock{};  ///< Its own time in its stream, and its dependencies in the others.
  bool is_in_graph = false;
};

class Timeline {
 public:
  struct Race {
    Finding finding;
    std::uint64_t address;
  };

  /// What one line of some work does to one region.
  struct Pending {
    StreamId stream;
    std::uint64_t time;
    const core::Region* region;
    core::AccessKind kind;
    std::string name;
    os::HostPlace place;
    SourceLocation kernel_line;  ///< Line 0 for a copy or fill.
    ByteSet bytes;
    bool is_in_graph;
  };

  /// Returns the work's races with other streams. `program` has the lines of a kernel's footprint.
  std::vector<Race> add(const Work& work, const Footprint& footprint, const core::Program* program);
  /// `region` may be used only by work that comes after `clock` in `stream`.
  void add_allocation(const core::Region& region, StreamId stream, const Clock& clock);
  void forget_up_to(const Clock& clock);
  void forget(const core::Region& region);

  /// The mistake, if any, in the host's reading or writing `address` now.
  std::optional<Finding> check_host_access(std::uint64_t address, bool writes) const;
  /// The mistake, if any, in freeing `region` in a stream that has got as far as `clock`.
  std::optional<Finding> check_free(const core::Region& region, const Clock& clock) const;

  using Key = std::tuple<std::uint64_t, StreamId, std::uint64_t, std::uint64_t, core::LineId,
                         core::AccessKind>;
  /// By region id, stream, time and call.
  const std::map<Key, Pending>& pending() const { return pending_; }

 private:
  std::map<Key, Pending> pending_;
  std::map<const core::Region*, Clock> allocations_;
};

}  // namespace wbw::checks
