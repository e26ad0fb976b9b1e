// How long a block would take with a multiprocessor to itself. It runs again, op by op, and each
// op starts when its operands are ready. Within a round of a loop the compiler may order them
// freely.
#pragma once

#include "core/execute.hpp"
#include "estimate/meter.hpp"

namespace wbw::estimate {

struct Remainder {
  void add(double cost, double share_left) {
    written += cost;
    left += cost * share_left;
  }
  double share() const { return written == 0 ? 1 : left / written; }
  double written = 0, left = 0;
};

struct Chain {
  double cycles_per_op = 0;  ///< The block's time, over the ops of all its warps.
  std::map<core::LineId, double> waits;
  /// What a compiler leaves of each line's loads, and of its integer work.
  std::map<core::LineId, Remainder> loads, integers;
};

/// Follows the start of each of `blocks`, after their launch.
Chain follow(const core::Execution& execution, const std::array<std::uint64_t, 2>& blocks,
             const Speeds& speeds, Prices& prices, const Meter::Totals& totals);

}  // namespace wbw::estimate
