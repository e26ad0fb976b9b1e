// Finds two threads of a launch that use the same bytes with nothing to order them.
#pragma once

#include <map>
#include <tuple>

#include "checks/stamps.hpp"
#include "checks/witness.hpp"
#include "checks/wording.hpp"

namespace wbw::checks {

/// A way in which a line uses memory.
struct Usage {
  enum class Manner : std::uint8_t {
    Plain,
    Volatile,
    Synchronising,  ///< An atomic, or a volatile store after a fence.
    Agreeing,       ///< A store of the value that another thread has just stored there.
  };
  core::LineId line = core::kCallersLine;
  core::AccessKind kind = core::AccessKind::Read;
  Manner manner = Manner::Plain;
  /// A look at a value before an atomic on it, as in every compare-and-swap loop.
  bool is_peek = false;
};

struct Race {
  std::array<Usage, 2> usages;  ///< The earlier and the later.
  std::array<std::uint32_t, 2> threads{};
  core::Region region;
  std::uint64_t element = 0;
  std::uint32_t element_bytes = 0;
  bool is_stale_read = false;    ///< They are ordered, but the later one is a non-coherent load.
  bool is_update = false;        ///< The line that writes also reads, as in `x += 1`.
  bool has_two_writers = false;  ///< Two threads write one element on the line that writes.
  /// The lanes of the later access, if each has an element further on than the one before; else 0.
  unsigned lanes_in_order = 0;
  bool follows_flag =
      false;  ///< The threads are in different blocks, which signal through atomics.
  bool follows_ordered_flag = false;  ///< The same, where the atomics name a memory order.
};

Finding explain_race(const Race& race, const LaunchContext& context);

class RaceCheck : public core::Observer {
 public:
  explicit RaceCheck(const LaunchContext& context);
  void on_block_start(core::BlockId block) override;
  void on_access(const core::Access& access) override;
  void on_packed_access(const core::Access& access,
                        const core::PerLane<core::BlockId>& blocks) override;
  void on_barrier(const core::Site& site) override;
  void on_warp_sync(const core::Site& site, core::Mask lanes) override;
  void on_fence(const core::Site& site, core::Mask lanes, bool reaches_only_block) override;
  void on_signal(const core::Site& site, core::Mask lanes, std::uint64_t signal) override;
  void on_signal_seen(const core::Site& site, core::Mask lanes, std::uint64_t signal) override;
  void on_grid_barrier() override;
  void on_cluster_start(const std::vector<core::BlockId>& blocks) override;
  void add_findings(Verdict& verdict) const;

  /// Threads that store the same value in one element make no race, but do their work twice.
  void add_repeated_store(Parallelism& work) const;

  bool has_found_nothing() const {
    return races_.empty() && repeats_.empty() && !has_missed_accesses_;
  }
  /// For the check of other blocks of the same launch: whether either wrote what the other used.
  bool conflicts_with(const RaceCheck& other) const;

 private:
  using UsageId = std::uint32_t;

  /// One lane's access, while it is being checked.
  struct Visit {
    const core::Access& access;
    BlockClock& clock;
    bool is_shared;
    unsigned lane;
    std::uint32_t thread;
    std::uint64_t key;
    Stamp stamp;
  };

  UsageId usage_id(core::LineId line, core::AccessKind kind, Usage::Manner manner);
  template <bool kWrites>
  core::Mask stamp_harmless(const Visit& visit, std::uint64_t base, UsageId usage);
  void check_cells(Visit& visit);
  void check_write(Cell& cell, Visit& visit);
  void check_shared_use(Cell& cell, const Visit& visit);
  static bool is_unordered(Stamp earlier, std::uint32_t thread, const BlockClock& clock,
                           bool is_shared);
  static bool is_unordered(Stamp earlier, const Visit& visit);
  bool is_informed(const Visit& visit) const;
  bool is_excused(Stamp earlier, const Visit& visit) const;
  void consider(Stamp earlier, const Visit& visit);
  void consider_repeat(Stamp earlier, const Visit& visit);
  void check_for_stale_reads(const core::Access& access, UsageId usage);
  void exchange_flags(const Visit& visit, std::uint64_t key);

  const LaunchContext& context_;
  std::uint32_t threads_per_block_;
  std::vector<BlockClock> clocks_;  ///< By slot.
  StampTable stamps_;
  std::unordered_map<std::uint64_t, Flag> flags_;
  std::vector<Usage> usages_{1};
  std::vector<UsageId> usage_ids_;  ///< By usage_key().
  /// For each slot, the lanes of each (warp, line) that have stored there.
  std::vector<std::unordered_map<std::uint64_t, core::Mask>> agreeing_lanes_;
  /// For each slot, by key, the last atomic whose thread looked at the old value.
  std::vector<std::unordered_map<std::uint64_t, Moment>> informed_;
  bool has_exchanges_ = false;
  bool has_ordered_flags_ = false;
  bool has_missed_accesses_ = false;
  std::map<std::pair<UsageId, UsageId>, Race> races_;
  std::map<std::uint64_t, Race> repeats_;  ///< The first few, by address.
  std::map<std::pair<std::uint32_t, std::uint32_t>, unsigned> repeats_since_meeting_;
};

}  // namespace wbw::checks
