#include <algorithm>
#include <map>
#include <tuple>

#include "core/routine.hpp"

namespace wbw::core {
namespace {

constexpr std::uint32_t kUnassigned = ~std::uint32_t{0};

// Otherwise an object stands for its address, even where a program tries to call it.
bool stays_an_object(const Op& op, const Value& operand) {
  const bool is_argument = op.code == Code::Call && &operand != &op.operands.front();
  return operand.is_object() && (is_argument || op.code == Code::Declare);
}

void place_objects(const Function& function, Routine& routine) {
  std::vector<std::uint32_t> placed(function.objects.size(), kUnassigned);
  const auto place = [&](std::uint32_t object) {
    if (placed[object] == kUnassigned) {
      placed[object] = static_cast<std::uint32_t>(routine.objects.size());
      routine.objects.emplace_back(function.objects[object]).offset = routine.local_bytes;
      routine.local_bytes += function.objects[object].bytes;
    }
    return placed[object];
  };
  for (const std::uint32_t object : function.interface) routine.interface.push_back(place(object));
  for (Op& op : routine.ops) {
    for (Value& operand : op.operands) {
      if (operand.is_object()) operand.index = place(operand.index);
    }
  }
}

/// Registers that live within one block share a few numbers, which keeps them in the cache.
class RegisterNumbers {
 public:
  RegisterNumbers(const Function& function, Routine& routine)
      : routine_(routine), lives_(function.registers.size()) {
    std::size_t block_start = 0;
    for (std::size_t at = 0; at < routine.ops.size(); ++at) {
      const Op& op = routine.ops[at];
      for (const Value& operand : op.operands) {
        if (operand.is_register()) {
          note(operand.index, at, block_start, false);
        } else if (!stays_an_object(op, operand)) {
          add_constant(operand);
        }
      }
      for (const RegisterId result : op.results) note(result, at, block_start, true);
      if (routine.instructions[at].block_length != 0) block_start = at + 1;
    }
    routine.register_count = static_cast<std::uint32_t>(routine.constants.size());
  }

  /// The last position that mentions a register, or none if it lives within one block.
  std::optional<std::size_t> end_of_life(RegisterId id) const {
    return lives_[id].is_short ? std::nullopt : std::optional(lives_[id].last);
  }

  void renumber(Op& op, std::size_t at) {
    std::vector<RegisterId> mentioned = op.results;
    for (Value& operand : op.operands) {
      if (operand.is_register()) {
        mentioned.push_back(operand.index);
        operand.index = number_of(operand.index);
      } else if (!stays_an_object(op, operand)) {
        operand = Value::of_register(add_constant(operand));
      }
    }
    for (RegisterId& result : op.results) result = number_of(result);
    for (const RegisterId id : mentioned) {
      Life& life = lives_[id];
      if (!life.is_short || life.last != at) continue;
      free_.push_back(life.number);
      life.is_short = false;
    }
  }

 private:
  struct Life {
    bool is_seen = false;
    bool is_short = false;
    std::size_t last = 0;
    std::uint32_t number = kUnassigned;
  };

  void note(RegisterId id, std::size_t at, std::size_t block_start, bool is_definition) {
    Life& life = lives_[id];
    life.is_short = life.is_seen ? life.is_short && life.last >= block_start : is_definition;
    life.is_seen = true;
    life.last = at;
  }

  RegisterId add_constant(Value value) {
    const auto [entry, is_new] = constants_.try_emplace(
        std::tuple(value.kind, value.index, value.bits), routine_.constants.size());
    if (is_new) routine_.constants.push_back(value);
    return static_cast<RegisterId>(entry->second);
  }

  std::uint32_t number_of(RegisterId id) {
    Life& life = lives_[id];
    if (life.number != kUnassigned) return life.number;
    if (!life.is_short || free_.empty()) return life.number = routine_.register_count++;
    life.number = free_.back();
    free_.pop_back();
    return life.number;
  }

  Routine& routine_;
  std::vector<Life> lives_;
  std::map<std::tuple<Value::Kind, std::uint32_t, std::uint64_t>, std::size_t> constants_;
  std::vector<std::uint32_t> free_;
};

/// Whether an op neither waits inside its block, nor can show what other lanes left in a register.
bool sees_only_own_values(const Op& op) {
  return op.has(kPackable) && op.code != Code::RequireDefined && op.use != Use::Copy;
}

/// For each position, the first later one from which no path leads back to it or before it.
std::vector<std::uint32_t> points_of_no_return(const Routine& routine) {
  auto at = static_cast<std::uint32_t>(routine.ops.size());
  std::vector<std::uint32_t> points(at);
  for (std::uint32_t point = at, earliest = at; at-- > 0;) {
    if (earliest > at) point = at + 1;
    points[at] = point;
    const Op& op = routine.ops[at];
    for (unsigned i = 0; i < op.target_count(); ++i) earliest = std::min(earliest, op.targets[i]);
  }
  return points;
}

/// The registers that are read in a way that could tell one NaN from another.
std::vector<bool> read_as_bits(const Routine& routine, std::size_t register_count) {
  std::vector<bool> is_read(register_count);
  for (const Op& op : routine.ops) {
    if (op.code == Code::Compute && op.operation->takes_all_nans_alike) continue;
    for (const Value& operand : op.operands) {
      if (operand.is_register()) is_read[operand.index] = true;
    }
  }
  return is_read;
}

}  // namespace

Routine assemble(Function function) {
  Routine routine;
  routine.has_fragile_index = function.has_fragile_index;
  std::vector<std::uint32_t> starts;
  for (BasicBlock& block : function.blocks) {
    starts.push_back(static_cast<std::uint32_t>(routine.ops.size()));
    routine.instructions.resize(routine.ops.size() + block.ops.size());
    for (Op& op : block.ops) {
      if (op.code == Code::Compute)
        routine.instructions.back().lane_steps += op.operation->lane_steps;
      routine.ops.push_back(std::move(op));
    }
    routine.instructions.back().block_length = static_cast<std::uint32_t>(block.ops.size());
  }
  place_objects(function, routine);
  RegisterNumbers numbers(function, routine);
  for (Op& op : routine.ops) {
    for (unsigned i = 0; i < op.target_count(); ++i) op.targets[i] = starts[op.targets[i]];
  }
  const bool may_overwrite =
      std::all_of(routine.ops.begin(), routine.ops.end(), sees_only_own_values);
  const std::vector<bool> is_read_as_bits = read_as_bits(routine, function.registers.size());
  const std::vector<std::uint32_t> no_return = points_of_no_return(routine);
  for (std::size_t at = 0; at < routine.ops.size(); ++at) {
    Op& op = routine.ops[at];
    Instruction& instruction = routine.instructions[at];
    if (may_overwrite && op.code == Code::Compute && has_wide_instructions() &&
        op.operation->many_lanes != op.operation->few_lanes) {
      const std::optional<std::size_t> end = numbers.end_of_life(op.results[0]);
      instruction.dead_from = end ? no_return[*end] : 0;
    }
    const bool may_be_any_nan = op.code == Code::Compute && !is_read_as_bits[op.results[0]] &&
                                op.operation->many_lanes_any_nan != nullptr;
    numbers.renumber(op, at);
    instruction.code = op.code;
    if (op.code == Code::Jump) instruction.slots = {0, op.targets[0]};
    if (op.code == Code::ReportIndex && op.operands.size() == 3) {
      instruction.slots[0] = op.operands[2].index;
      instruction.is_guarded = true;
    }
    if (op.code == Code::Branch)
      instruction.slots = {op.operands[0].index, op.targets[0], op.targets[1]};
    if (op.code != Code::Compute) continue;
    instruction.slots[0] = op.results[0];
    for (std::size_t i = 0; i < op.operands.size(); ++i) {
      instruction.slots[i + 1] = op.operands[i].index;
    }
    if (op.rounding != FE_TONEAREST) continue;
    instruction.handlers.fill(op.operation->few_lanes);
    if (!has_wide_instructions()) continue;
    instruction.handlers[1] =
        may_be_any_nan ? op.operation->many_lanes_any_nan : op.operation->many_lanes;
  }
  for (Instruction& instruction : routine.instructions)
    instruction.slots.back() = routine.register_count;
  return routine;
}

}  // namespace wbw::core
