// Whether a function's stack frame is one that nvcc would have too.
#pragma once

#include "cost/registers.hpp"

namespace wbw::cost {

/// False if the frame is only ever used at fixed places. Clang leaves a struct there when it is
/// copied whole under a condition, where nvcc keeps it in registers.
bool needs_frame(const FlowGraph& graph);

}  // namespace wbw::cost
