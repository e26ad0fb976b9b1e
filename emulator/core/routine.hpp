// A function in the form that the interpreter runs.
#pragma once

#include "core/code.hpp"

namespace wbw::core {

/// The part of an Op that the interpreter's inner loop needs.
struct alignas(64) Instruction {
  /// For few and for many lanes. Null unless this is a Compute with the usual rounding.
  std::array<Handler, 2> handlers{};
  /// Of a Branch, the predicate and the two targets. A Jump has only the first target.
  Slots slots{};
  /// Lanes that wait at this position or later have no use for what the result's register holds,
  /// so the handler for many may overwrite theirs too.
  std::uint32_t dead_from = ~0U;
  /// On the last op of a block: how many ops the block has.
  std::uint32_t block_length = 0;
  /// Beside it: what the block's lane-by-lane operations cost for each lane, in steps.
  std::uint32_t lane_steps = 0;
  Code code = Code::Compute;
  bool is_guarded = false;  ///< It does nothing for lanes whose predicate, in `slots[0]`, is true.
};

struct Routine {
  /// Jump targets are positions in this list, and every operand but a Call's objects and a
  /// Declare's is a register.
  std::vector<Op> ops;
  std::vector<Instruction> instructions;  ///< One for each op.
  /// What the first registers hold throughout.
  std::vector<Value> constants;
  std::uint32_t register_count = 0;  ///< A frame has one more, for the last of Slots.
  std::vector<LocalObject> objects;
  std::vector<std::uint32_t> interface;
  std::uint64_t local_bytes = 0;
  bool has_fragile_index = false;  ///< As in Function.
};

/// Lays out the blocks and the objects still in use, and gives the registers dense numbers.
Routine assemble(Function function);

}  // namespace wbw::core
