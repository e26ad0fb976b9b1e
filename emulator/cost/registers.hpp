// Estimates how many of a GPU's registers a function of optimised PTX needs.
#pragma once

#include "ptx/syntax.hpp"

namespace wbw::cost {

using Block = std::vector<const ptx::Instruction*>;

/// A function's instructions, cut at each branch and at each label that one leads to.
struct FlowGraph {
  explicit FlowGraph(const ptx::Function& function);

  std::vector<Block> blocks;
  std::vector<std::vector<std::size_t>> predecessors;  ///< Of each block.
};

/// The most 32-bit words that a thread must hold at one time. If that is over `limit`, it is
/// thrifty with addresses, as ptxas would be.
unsigned most_live_words(const ptx::Function& function, const FlowGraph& graph, unsigned limit);

}  // namespace wbw::cost
