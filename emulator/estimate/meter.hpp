// Adds up what the blocks of a launch, or some of them, ask of each part of a card.
#pragma once

#include "estimate/prices.hpp"
#include "estimate/sectors.hpp"
#include "runtime/machine.hpp"

namespace wbw::estimate {

class Meter : public core::Observer {
 public:
  struct Line {
    Demand demand{};
    Demand loads{};     ///< What is less if the compiler merges some of them.
    Demand integers{};  ///< Likewise, if it folds some.
  };
  /// For the whole grid.
  struct Totals {
    std::map<core::LineId, Line> lines;
    /// The runs of each load, by how far their furthest sector was: L1, L2 or memory.
    std::unordered_map<const core::Op*, std::array<double, 3>> reaches;
    double ops = 0;  ///< Of warps, in the code as it is written.
    double operations = 0;
    double bytes = 0;       ///< That would pass to and from memory, were the caches cold.
    double cold_share = 0;  ///< Of those, the part that does when the launch is repeated.
    double queue = 0;       ///< The cycles of the stretch of memory with most atomics.
    double skew = 1;        ///< The accesses of the busiest block, over the mean.
  };

  Meter(const runtime::Card& card, const core::LaunchShape& shape, int resident_blocks,
        Prices& prices);
  void on_block_start(core::BlockId block) override;
  void on_access(const core::Access& access) override;
  void on_grid_barrier() override;
  void on_tallies(const core::Routine& routine, const std::vector<core::Tally>& tallies) override;
  Totals totals() const;
  /// Those may decide what later kernels, or the host, go on to do.
  bool writes_integers() const { return writes_integers_; }
  /// The first and the last that ran.
  const std::array<std::uint64_t, 2>& some_blocks() const { return some_blocks_; }

 private:
  struct Block {
    std::uint64_t linear = 0;
    double accesses = 0;
    Sectors cached;
    std::map<std::uint32_t, Sectors> seen_by_warp;
  };
  /// An allocation. The first two count each sector once while the L2 cache holds it.
  struct Array {
    double read = 0, written = 0;
    double bytes_stored = 0, requests = 0, lines = 0, queueing = 0;
    std::uint64_t first_sector = ~std::uint64_t{0}, last_sector = 0, widest = 0;
    std::map<core::LineId, double> by_line;

    bool is_scattered() const { return lines > requests * core::kWarpSize / 2; }
  };
  struct Queue {
    double cycles = 0, blocks = 0;
    std::uint64_t last_block = ~std::uint64_t{0};
  };

  void use_shared(const core::Access& access, Line& line);
  void use_local(const core::Access& access, Line& line);
  void use_global(const core::Access& access, Line& line);
  void queue_atomics(const core::Access& access);
  bool reaches_memory(const core::Access& access, std::uint64_t sector, Array& array);
  void add_memory(double scale, Totals& totals) const;

  const runtime::Card& card_;
  const Speeds& speeds_;
  const core::LaunchShape& shape_;
  Prices& prices_;
  double l2_bytes_;
  double local_miss_share_;
  Totals sums_;
  std::vector<Block> slots_;
  double blocks_ = 0, accesses_ = 0, most_accesses_ = 0;
  std::array<std::uint64_t, 2> some_blocks_{};
  bool shares_out_work_ = false, writes_integers_ = false;
  Sectors read_, written_;
  std::unordered_map<const core::Op*, bool> is_local_traffic_;
  std::map<const core::Region*, Array> arrays_;
  std::unordered_map<std::uint64_t, Queue> queues_;
};

/// In bytes for each cycle of a multiprocessor.
double peak_bandwidth(const runtime::Card& card);

}  // namespace wbw::estimate
