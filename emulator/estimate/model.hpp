// The time that a launch would take on a card. docs/estimates.md describes the model.
#pragma once

#include "core/execute.hpp"
#include "estimate/meter.hpp"

namespace wbw::estimate {

class Model {
 public:
  /// `execution` must outlive it.
  Model(const runtime::Card& card, const core::Execution& execution, int resident_blocks);

  /// It must hear the launch, or some of its blocks, on one core.
  Meter& observer() { return meter_; }
  Estimate result();

 private:
  const runtime::Card& card_;
  const core::Execution& execution_;
  int resident_blocks_;
  Prices prices_;
  Meter meter_;
};

}  // namespace wbw::estimate
