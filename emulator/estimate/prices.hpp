// What each op of a kernel asks of a card, apart from its accesses to memory.
#pragma once

#include "core/observer.hpp"
#include "estimate/speeds.hpp"

namespace wbw::estimate {

/// What can be busy. Each multiprocessor has its own of those before kL2.
enum Part {
  kIssue,
  kLogic,
  kDouble,
  kSpecial,
  kTensor,
  kShared,
  kSharedAtomics,
  kL1,
  kPort,
  kL2,
  kMemory,
  kAtomics,
  kParts
};

/// The cycles for which each is busy, as if the card had one multiprocessor.
using Demand = std::array<double, kParts>;

/// For one run by one warp, after what an optimiser would leave of the op.
struct Price {
  double instructions = 0;
  Part part = kIssue;  ///< Another that it keeps busy, for `cycles`.
  double cycles = 0;
  double latency = 0;
  double operations = 0;  ///< Of floating point, for each lane.
  bool branches = false;  ///< For rare operands, so nothing after it can start beside it.
  bool tests_loop = false;
  bool may_fold = false;       ///< Integer work, which a compiler may do itself, or only once.
  bool passes_stores = false;  ///< A load that the compiler knows no store can affect.
};

class Prices {
 public:
  Prices(const Speeds& speeds, cost::KernelCost& cost) : speeds_(speeds), cost_(cost) {}
  /// One for each op.
  const std::vector<Price>& of(const core::Routine& routine);

 private:
  const Speeds& speeds_;
  cost::KernelCost& cost_;
  std::map<const core::Routine*, std::vector<Price>> known_;
};

/// The value of an operand, if it is a constant.
std::optional<std::uint64_t> constant_of(const core::Routine& routine, const core::Value& operand);

}  // namespace wbw::estimate
