// Counts what a launch does, for each source line, as Nsight Compute would.
#pragma once

#include <unordered_map>

#include "checks/wording.hpp"
#include "common/counter_names.hpp"

namespace wbw::checks {

/// The passes that a request to shared memory takes.
unsigned shared_wavefronts(const core::Access& access);

class CounterCheck : public core::Observer {
 public:
  explicit CounterCheck(const LaunchContext& context) : context_(context) {}
  void on_block_start(core::BlockId block) override;
  void on_access(const core::Access& access) override;
  void on_barrier(const core::Site& site) override;
  void on_async_copy(const core::Site& site, std::uint64_t bytes) override;
  void on_tallies(const core::Routine& routine, const std::vector<core::Tally>& tallies) override;
  void add(const CounterCheck& other);
  /// Ends the counting.
  Launch result();

 private:
  struct Counts {
#define WBW_MEMBER(name) std::uint64_t name = 0;
    WBW_COUNTERS(WBW_MEMBER)
#undef WBW_MEMBER
  };
  struct Pipeline {
    std::uint64_t reads = 0;  ///< Of the block's shared memory, so far.
    /// For each place to which a copy is on its way, `reads` when it started.
    std::unordered_map<const std::uint8_t*, std::uint64_t> copies;
  };
  Counts& counts_at(core::LineId line);
  void follow_copies(const core::Access& access);
  void count_instructions(const core::Routine& routine, const std::vector<core::Tally>& tallies);

  const LaunchContext& context_;
  std::vector<Counts> lines_;
  std::vector<Pipeline> pipelines_;              ///< For each slot.
  std::map<core::LineId, Counters> asm_counts_;  ///< Named after the instructions that ran.
  std::unordered_map<const core::Op*, bool> is_local_traffic_;  ///< Saves asking at each access.
  /// Kept whole until the end, so that rounding does not depend on how many cores shared the work.
  std::map<const core::Routine*, std::vector<core::Tally>> tallies_;
};

}  // namespace wbw::checks
