// Follows garbage from where it arises: a read of what was never written, or a shuffle from a lane
// that takes no part. Correct programs make some and drop it, as the spare lanes of a reduction do.
// It is relied on once it reaches global memory, an address, printf, a vote, a call that was not
// inlined, or a branch that does more than choose between values.
//
// Only a block that holds garbage pays for this, and only until that is relied on.
#include <algorithm>

#include "core/addresses.hpp"
#include "core/execute/executor.hpp"

namespace wbw::core {
namespace {

constexpr std::size_t kLastBit = 31;

/// The last bit stands for all the sources that have none of their own.
Doubts bit_of(std::size_t source) { return Doubts{1} << std::min(source, kLastBit); }

FrameDoubts& doubts_in(Frame& frame) {
  if (!frame.doubts) {
    frame.doubts = std::make_unique<FrameDoubts>();
    frame.doubts->registers.resize(frame.registers.size());
    frame.doubts->memory.resize(frame.memory.size() / 2);
  }
  return *frame.doubts;
}

/// Where the two ways from a branch meet again, if all that they do is to set registers.
std::optional<std::uint32_t> end_of_choice(const Routine& routine, std::uint32_t branch) {
  std::uint32_t end = branch + 1;
  for (std::uint32_t at = branch; at < end; ++at) {
    const Op& op = routine.ops[at];
    const bool only_sets = op.has(kPure) || op.code == Code::Load || op.code == Code::Note ||
                           op.code == Code::RequireDefined;
    if (!only_sets && op.target_count() == 0) return std::nullopt;
    for (unsigned i = 0; i < op.target_count(); ++i) {
      if (op.targets[i] <= at) return std::nullopt;
      end = std::max(end, op.targets[i]);
    }
  }
  return end;
}

}  // namespace

Doubts Executor::doubt_of(const Fault& source) {
  const auto is_alike = [&](const Fault& other) {
    return other.kind == source.kind && other.site.line == source.site.line;
  };
  std::vector<Fault>& sources = sources_of_doubt_;
  const std::size_t index =
      std::find_if(sources.begin(), sources.end(), is_alike) - sources.begin();
  if (index == sources.size()) sources.push_back(source);
  if (sources[index].site.block.linear != source.site.block.linear) sources[index] = source;
  return bit_of(index);
}

/// The op's first `results` are garbage in this lane. A shuffle's fault is held back until then.
void Executor::doubt(const Step& step, const Fault& source, unsigned lane, std::size_t results) {
  // CCCL computes with the garbage in the spare places of its tiles on purpose.
  if (step.op.is_in_cccl && (source.region == nullptr || !source.region->is_global())) return;
  const Doubts bit = doubt_of(source);
  const bool is_relied_on = (relied_on_ & bit) != 0;
  if (source.kind == Fault::Kind::Undefined || is_relied_on) announce(source);
  if (is_relied_on || execution_.rehearsal != nullptr) return;
  step.warp.block->doubts |= bit;
  is_careful_ = true;
  for (std::size_t i = 0; i < results; ++i) doubts_of(step.frame, step.op.results[i])[lane] |= bit;
}

/// A wgmma's sums are garbage until its warp has waited, to all but another wgmma.
void Executor::hold_back_results(const Step& step, std::size_t operands_used) {
  if (execution_.rehearsal != nullptr) return;
  Doubts used = 0;
  for (std::size_t i = 0; i < operands_used; ++i) {
    for (const Doubts doubts : doubts_of(step.frame, step.op.operands[i].index)) used |= doubts;
  }
  rely_on(step, used & ~held_back_);
  const Doubts bit = doubt_of(fault(Fault::Kind::EarlySums, step, 0)) & ~relied_on_;
  held_back_ |= bit;
  step.warp.block->doubts |= bit;
  is_careful_ = needs_care(step.warp);
  for (const RegisterId result : step.op.results) doubts_of(step.frame, result).fill(bit);
}

void Executor::release_results(Warp& warp) {
  for (const std::unique_ptr<Frame>& frame : frames_) {
    if (frame->owner != &warp || !frame->doubts) continue;
    for (PerLane<Doubts>& each : frame->doubts->registers) {
      for (Doubts& doubts : each) doubts &= ~held_back_;
    }
    for (Doubts& doubts : frame->doubts->memory) doubts &= ~held_back_;
  }
}

void Executor::rely_on(const Step& step, Doubts doubts) {
  if (doubts == 0) return;
  step.warp.block->doubts &= ~doubts;
  for (std::size_t i = 0; i < sources_of_doubt_.size(); ++i) {
    if ((doubts & ~relied_on_ & bit_of(i)) == 0) continue;
    const Fault& source = sources_of_doubt_[i];
    if (source.kind == Fault::Kind::EarlySums) {
      Fault use = fault(source.kind, step, first_lane(step.lanes));
      use.other_line = source.site.line;
      announce(use);
      continue;
    }
    if (source.kind != Fault::Kind::Undefined) {
      announce(source);
      continue;
    }
    for (Observer* observer : execution_.observers)
      observer->on_undefined_value_used(source.site.line);
  }
  relied_on_ |= doubts;
}

PerLane<Doubts>& Executor::doubts_of(Frame& frame, RegisterId id) {
  return doubts_in(frame).registers[id];
}

/// One for each byte. Null outside shared and local memory, which are all that can hold garbage.
Doubts* Executor::doubts_at(const Step& step, unsigned lane, std::uint64_t address,
                            std::uint64_t bytes) {
  if (addresses::tag_of(address) == addresses::Tag::Global) return nullptr;
  const Region* region = region_near(step, address);
  if (region == nullptr || region->owner_slot || !region->contains(address, bytes)) return nullptr;
  const std::uint8_t* data =
      region->data + (address - region->address) + lane * region->lane_stride;
  if (region->kind == Region::Kind::Shared) {
    Block& block = *step.warp.block;
    block.shared_doubts.resize(block.shared_memory.size() / 2);
    return block.shared_doubts.data() + (data - block.shared_memory.data());
  }
  if (region->kind != Region::Kind::Local) return nullptr;
  Frame& frame = *frames_[addresses::local_frame(address)];
  return doubts_in(frame).memory.data() + (data - frame.memory.data());
}

Doubts Executor::doubts_within(const Step& step, unsigned lane, std::uint64_t address,
                               std::uint64_t bytes) {
  const Doubts* each = doubts_at(step, lane, address, bytes);
  Doubts all = 0;
  for (std::uint64_t i = 0; each != nullptr && i < bytes; ++i) all |= each[i];
  return all;
}

/// Before the op runs: gives its results the doubts of what it makes them from.
void Executor::pass_on_doubts(const Step& step) {
  const Op& op = step.op;
  FrameDoubts& frame = doubts_in(step.frame);
  const std::uint32_t position = step.position();
  for (const unsigned lane : EachLane(step.lanes)) {
    if (position >= frame.branch_end[lane]) frame.of_branch[lane] = frame.branch_end[lane] = 0;
  }
  if (op.code == Code::Branch) return branch_on_doubts(step);
  if (op.code == Code::Note || op.code == Code::Declare || op.code == Code::WarpgroupProduct)
    return;

  const bool selects = op.operation != nullptr && op.operation->opcodes == "selp";
  const bool shuffles = op.collective != nullptr && op.collective->opcode.substr(0, 4) == "shfl";
  for (const unsigned lane : EachLane(step.lanes)) {
    const auto of_operand = [&](std::size_t i) {
      const Value operand = op.operands[i];
      if (operand.is_register()) return frame.registers[operand.index][lane];
      const Region& argument = step.frame.objects[operand.index];
      return doubts_within(step, lane, argument.address, argument.bytes);
    };
    if (op.is_access()) rely_on(step, of_operand(0));
    if (op.code == Code::Load || op.code == Code::Store) {
      move_doubts(step, lane);
      continue;
    }
    Doubts all = 0;
    if (selects) {
      all = of_operand(2) | of_operand(step.operand(2).low[lane] != 0 ? 0 : 1);
    } else if (op.code == Code::RequireDefined) {
      all = of_operand(1);
    } else {
      // meet() carries the doubts of a shuffle's value.
      for (std::size_t i = 0; i < op.operands.size(); ++i)
        all |= shuffles && i == 1 ? 0 : of_operand(i);
    }
    if (op.code == Code::Atomic) {
      all |= doubts_within(step, lane, step.operand(0).get<std::uint64_t>(lane) + op.offset,
                           op.type.bytes);
    }
    if (op.code == Code::Return) {
      for (const std::uint32_t object : step.frame.routine->interface) {
        const Region& result = step.frame.objects[object];
        all |= doubts_within(step, lane, result.address, result.bytes);
      }
    }
    if (!op.has(kPure) && op.code != Code::RequireDefined) rely_on(step, all);
    if (shuffles) continue;
    for (const RegisterId result : op.results)
      frame.registers[result][lane] = all | frame.of_branch[lane];
  }
}

void Executor::move_doubts(const Step& step, unsigned lane) {
  const Op& op = step.op;
  FrameDoubts& frame = doubts_in(step.frame);
  std::uint64_t address = step.operand(0).get<std::uint64_t>(lane) + op.offset;
  for (unsigned i = 0; i < op.count; ++i, address += op.type.bytes) {
    if (op.code == Code::Load) {
      frame.registers[op.results[i]][lane] =
          doubts_within(step, lane, address, op.type.bytes) | frame.of_branch[lane];
      continue;
    }
    const Doubts stored = frame.registers[op.operands[1 + i].index][lane];
    if (Doubts* place = doubts_at(step, lane, address, op.type.bytes)) {
      std::fill_n(place, op.type.bytes, stored);
    } else {
      rely_on(step, stored);
    }
    if (addresses::tag_of(address) == addresses::Tag::Shared) rely_on(step, stored & held_back_);
  }
}

// Unoptimised code branches even for `a > b ? a : b`. Then whatever either way sets is garbage.
void Executor::branch_on_doubts(const Step& step) {
  FrameDoubts& frame = doubts_in(step.frame);
  const Routine& routine = *step.frame.routine;
  const PerLane<Doubts> tested = frame.registers[step.op.operands[0].index];
  std::optional<std::uint32_t> end;
  for (const unsigned lane : EachLane(step.lanes)) {
    Doubts doubts = tested[lane] & step.warp.block->doubts;
    if (doubts == 0) continue;
    if (!end) end = end_of_choice(routine, step.position());
    if (!end) {
      // The spare lanes of a reduction may test their garbage. Its result gathers in the first.
      for (std::size_t i = 0; i < sources_of_doubt_.size(); ++i) {
        if (sources_of_doubt_[i].kind != Fault::Kind::Undefined && lane != first_lane(step.lanes))
          doubts &= ~bit_of(i);
      }
      rely_on(step, doubts);
      continue;
    }
    frame.of_branch[lane] |= doubts;
    frame.branch_end[lane] = std::max(frame.branch_end[lane], *end);
    for (std::uint32_t at = step.position(); at < *end; ++at) {
      for (const RegisterId result : routine.ops[at].results)
        frame.registers[result][lane] |= doubts;
    }
  }
}

}  // namespace wbw::core
