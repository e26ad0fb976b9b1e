// Gathers the faults of a launch, and turns each kind on each line into one finding.
#pragma once

#include <bitset>
#include <map>
#include <set>
#include <tuple>

#include "checks/rehearsals.hpp"
#include "checks/witness.hpp"
#include "checks/wording.hpp"

namespace wbw::checks {

/// A fault and all its repeats.
struct FoldedFault {
  /// That of the lowest block and thread, so the same whatever the order of the blocks.
  core::Fault first;
  std::optional<core::Region> region;  ///< A copy: shared and local regions end with the launch.
  ptx::Type type;
  std::uint32_t elements = 1;  ///< Of `type`, in one access.
  std::uint64_t threads = 0;
  /// Among those near the same region.
  std::uint64_t lowest_address = 0;
  std::uint64_t highest_address = 0;
  bool leads_to_call = false;  ///< What it loads is called as a function.
  bool is_harmless = false;    ///< It read what has no value, and nothing used the result.
  std::optional<Wrap> wrap;    ///< That caused it.
};

class FaultCheck : public core::Observer {
 public:
  explicit FaultCheck(const LaunchContext& context) : context_(context) {}
  void on_block_start(core::BlockId block) override;
  void on_packed_access(const core::Access& /*access*/,
                        const core::PerLane<core::BlockId>& /*blocks*/) override {}
  void on_fault(const core::Fault& fault) override;
  void on_undefined_value_used(core::LineId read_at) override { used_.insert(read_at); }
  /// Looks into the causes, once the launch is over. Returns whether one is an integer's wrap.
  bool find_causes();
  /// Whether a finding of its own will explain a pitch that was ignored.
  bool has_read_padding() const;
  void add_findings(Verdict& verdict) const;

 private:
  using Key = std::tuple<core::LineId, core::Fault::Kind, core::AccessKind>;
  using Threads = std::bitset<1024>;

  const LaunchContext& context_;
  std::map<Key, FoldedFault> faults_;
  std::set<core::LineId> used_;
  std::vector<std::map<Key, Threads>> counted_by_slot_;
};

/// Gives nothing for the kinds of fault that are not about memory, which are for the next.
std::optional<Finding> explain_access(const FoldedFault& fault, const LaunchContext& context);
/// Likewise for the tensor cores, asynchronous copies, clusters and cooperative grids.
std::optional<Finding> explain_cooperation(const FoldedFault& fault, const LaunchContext& context);
Finding explain_execution(const FoldedFault& fault, const LaunchContext& context);
std::string cause_of_host_address(const FoldedFault& fault, const LaunchContext& context);

/// "Thread 3 of block 1"
std::string culprit(const FoldedFault& fault, const LaunchContext& context);
/// " 23 more threads did the same.", or nothing.
std::string the_others(const FoldedFault& fault);

}  // namespace wbw::checks
