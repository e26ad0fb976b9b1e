// Runs one group of lanes until it parts, waits, or catches up with others of its warp.
#include <cmath>

#include "core/execute/executor.hpp"
#include "wbw/cuda/narrow_formats.h"

namespace wbw::core {
namespace {

// Up to this many lanes, visiting each is quicker than vector code for all 32.
constexpr unsigned kFewLanes = 2;
constexpr unsigned kPollsBeforeYielding = 16;

// Lanes that leave a loop one by one join those that left before, which keeps the list short.
void add_lanes(std::vector<Group>& groups, Frame& frame, std::uint32_t position, Mask lanes) {
  for (Group& group : groups) {
    if (group.position == position && group.frame == &frame && group.condition == nullptr) {
      group.lanes |= lanes;
      return;
    }
  }
  groups.emplace_back() = {&frame, position, lanes};
}

}  // namespace

/// `rendezvous` is the next position in this frame at which other lanes are ready to run.
void Executor::interpret(Warp& warp, const Group& group, std::uint32_t rendezvous) {
  Frame& frame = *group.frame;
  const Instruction* const instructions = frame.routine->instructions.data();
  const Op* const ops = frame.routine->ops.data();
  Tally* const tallies = frame.pool->tallies.data();
  Register* const registers = frame.registers.data();
  const Mask lanes = group.lanes;
  const unsigned lane_count = count_lanes(lanes);
  const unsigned warp_count = is_packed_ ? lane_count : 1;
  // No other lanes wait before this position. In a call, some may have given way in a loop.
  const std::uint32_t others = frame.caller == nullptr ? std::min(rendezvous, ~0U - 1) : 0;

  is_careful_ = needs_care(warp);
  for (std::uint32_t position = group.position;;) {
    const Instruction* instruction = instructions + position;
    if (is_careful_) {
      inspect({warp, frame, ops[position], lanes});
    } else if (lane_count > kFewLanes) {
      for (; instruction->handlers[1] != nullptr; ++instruction)
        instruction->handlers[1](registers, instruction->slots,
                                 instruction->dead_from <= others ? kAllLanes : lanes);
    } else {
      for (; instruction->handlers[0] != nullptr; ++instruction)
        instruction->handlers[0](registers, instruction->slots, lanes);
    }
    position = static_cast<std::uint32_t>(instruction - instructions);

    if (instruction->block_length == 0) {
      const Step step{warp, frame, ops[position++], lanes};
      if (instruction->is_guarded && (lanes & ~true_lanes(registers[instruction->slots[0]])) == 0)
        continue;
      execute_op(step);
      if (step.op.has(kSuspends)) return;
      if (must_hold_up_) return hold_up(step);
      continue;
    }

    Tally& tally = tallies[position];
    tally.warps += warp_count;
    tally.lanes += lane_count;
    steps_ += instruction->block_length + std::uint64_t{instruction->lane_steps} * lane_count;

    // Returns whether the lanes give way to other warps.
    const auto turn_back = [&](std::uint32_t target) __attribute__((always_inline)) {
      if (steps_ > next_check_) check_steps({warp, frame, ops[position], lanes}, target);
      if (++warp.sums.turns >= warp.sums.next_look) start_or_end_look(warp);
      return warp.polls >= kPollsBeforeYielding;
    };
    std::uint32_t target = instruction->slots[1];
    Mask taken = lanes;
    if (instruction->code == Code::Branch) {
      taken &= true_lanes(registers[instruction->slots[0]]);
      if (taken != lanes) {
        const std::uint32_t other = instruction->slots[2];
        if (taken != 0) {
          const std::uint32_t earliest = std::min(target, other);
          const bool yields = earliest <= position && turn_back(earliest);
          if (!is_packed_) ++tally.divergences;
          return regroup({warp, frame, ops[position], lanes}, taken, yields);
        }
        target = other;
      }
    } else if (instruction->code != Code::Jump) {
      return execute_op({warp, frame, ops[position], lanes});
    }
    const bool yields = target <= position && turn_back(target);
    if (yields || target >= rendezvous)
      return regroup({warp, frame, ops[position], lanes}, taken, yields);
    position = target;
  }
}

/// Leaves the lanes of a jump or branch at its targets, for the scheduler.
void Executor::regroup(const Step& jump, Mask taken, bool yields) {
  static constexpr Condition kOthersHaveRun{Scope::Grid, &Executor::poll_again};
  if (yields) {
    jump.warp.polls = 0;
    steps_at_last_yield_ = steps_;
  }
  for (unsigned side = 0; side < 2; ++side) {
    const Mask lanes = side == 0 ? taken : jump.lanes & ~taken;
    const std::uint32_t target = jump.op.targets[side];
    if (lanes == 0) continue;
    if (yields && target <= jump.position()) {
      wait({jump.warp, jump.frame, jump.op, lanes}, kOthersHaveRun, target);
    } else {
      add_lanes(jump.warp.groups, jump.frame, target, lanes);
    }
  }
  steps_ += kStepsToChangeGroups;
}

bool Executor::needs_care(const Warp& warp) const {
  return warp.block->doubts != 0 || warp.sums.turns_watched != 0 || execution_.rehearsal != nullptr;
}

// All that is too slow to do for every op of every kernel.
[[gnu::noinline]] void Executor::inspect(const Step& step) {
  if (execution_.rehearsal != nullptr) {
    const Frame& frame = step.frame;
    return execution_.rehearsal->before(
        {step.site(), step.lanes, step.op, *frame.routine, frame.registers.data(), frame.id});
  }
  if (step.warp.block->doubts != 0) pass_on_doubts(step);
  if (step.warp.sums.turns_watched != 0) watch_sums(step);
  is_careful_ = needs_care(step.warp);
}

// What a spinning loop waits for cannot be known, so it gets another try whenever it has a turn.
bool Executor::poll_again(const Step& step) {
  step.warp.resume(step.lanes);
  return true;
}

// interpret() does jumps and branches itself, so they need no function.
void Executor::execute_op(const Step& step) {
#define WBW_CASE(name, function, traits)                                                  \
  case Code::name:                                                                        \
    if constexpr (Code::name != Code::Jump && Code::name != Code::Branch) function(step); \
    break;
  switch (step.op.code) { WBW_CODES(WBW_CASE) }
#undef WBW_CASE
}

void Executor::note(const Step& step) {
  const auto kind = static_cast<NoteKind>(step.op.detail);
  Note note{step.site(), step.lanes, kind, &step.op, step.frame.id, step.frame.depth};
  if (!step.op.operands.empty()) note.variable = step.operand(0).get<std::uint64_t>(0);
  if (kind == NoteKind::Value) {
    note.value = &step.operand(1);
    note.shadow = &step.operand(2);
  }
  execution_.debugger->on_note(note);
}

// Unless it is being careful, interpret() calls the handlers for the usual rounding itself.
void Executor::compute_with_rounding(const Step& step) {
  const auto& instruction = step.frame.routine->instructions[step.position()];
  const Slots& slots = instruction.slots;
  if (const Handler handler = instruction.handlers[1])
    return handler(step.frame.registers.data(), slots, step.lanes);
  std::fesetround(step.op.rounding);
  step.op.operation->few_lanes(step.frame.registers.data(), slots, step.lanes);
  std::fesetround(FE_TONEAREST);
}

void Executor::round_to_half(const Step& step) {
  using Half = __wbw::HalfFormat;
  steps_ += count_lanes(step.lanes);
  for (const unsigned lane : EachLane(step.lanes)) {
    const auto exact = step.operand(0).get<double>(lane);
    const unsigned bits = step.result().low[lane] = Half::narrow(exact);
    if ((bits & ~Half::kSign) > Half::kLargest && std::isfinite(exact))
      announce(fault(Fault::Kind::HalfOverflow, step, lane, bit_cast<std::uint64_t>(exact)));
  }
}

void Executor::require_defined(const Step& step) {
  const Register& shadow = step.operand(0);
  const std::uint64_t needed = kDefined >> (64 - 8 * step.op.type.bytes);
  steps_ += count_lanes(step.lanes) / 4;
  for (const unsigned lane : EachLane(step.lanes)) {
    const bool is_defined = (shadow.get<std::uint64_t>(lane) & needed) == needed;
    step.result().set(lane, step.operand(1).get<std::uint64_t>(lane));
    if (!is_defined) doubt(step, fault(Fault::Kind::Undefined, step, lane, step.op.text), lane);
  }
}

void Executor::trap(const Step& step) {
  stop(fault(Fault::Kind::Trap, step, first_lane(step.lanes)));
}

void Executor::refuse_unsupported(const Step& step) {
  stop(fault(Fault::Kind::Unsupported, step, first_lane(step.lanes), step.op.text));
}

}  // namespace wbw::core
