// Estimates of a launch's time on a real card, from all of its blocks or from a sample.
#pragma once

#include "estimate/model.hpp"
#include "runtime/session.hpp"

namespace wbw::runtime {

/// Null unless estimates are wanted, and the card's file has speeds.
std::unique_ptr<estimate::Model> model_for(const Session& s, const core::Execution& execution);

/// Stands in for a launch. It runs a few blocks, unchecked, and records only an estimate.
void run_sample(Session& s, core::Execution execution);

}  // namespace wbw::runtime
