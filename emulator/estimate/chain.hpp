// How long a block would take with a multiprocessor to itself. It runs again, op by op, and each
// op starts when its operands are ready. Between two branches the compiler may order them freely.
#pragma once

#include "core/execute.hpp"
#include "estimate/meter.hpp"

namespace wbw::estimate {

struct Chain {
  double cycles_per_op = 0;  ///< The block's time, over the ops of all its warps.
  std::map<core::LineId, double> waits;
  /// Of the cost of each line's loads, what is left once the compiler has merged those it can.
  std::map<core::LineId, double> loads_left;
};

/// Follows the start of each of `blocks`, after their launch.
Chain follow(const core::Execution& execution, const std::array<std::uint64_t, 2>& blocks,
             const Speeds& speeds, Prices& prices, const Meter::Totals& totals);

}  // namespace wbw::estimate
