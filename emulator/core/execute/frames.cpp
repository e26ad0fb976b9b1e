// Calls that were not inlined: recursion, function pointers and virtual functions.
#include <algorithm>

#include "core/addresses.hpp"
#include "core/execute/executor.hpp"

namespace wbw::core {
namespace {

// What all the frames of a launch may take of the host's memory.
constexpr std::uint64_t kMaxFrameBytes = std::uint64_t{2} << 30;
constexpr std::uint64_t kStepsPerCall = 32;

void copy_object(const Region& to, const Region& from, Mask lanes) {
  const std::uint64_t bytes = std::min(to.bytes, from.bytes);
  for (const unsigned lane : EachLane(lanes)) {
    std::copy_n(from.data + lane * from.lane_stride, bytes, to.data + lane * to.lane_stride);
    std::fill_n(to.shadow + lane * to.lane_stride, bytes, 0xff);
  }
}

void leave(Frame& frame, Mask lanes) {
  frame.lanes &= ~lanes;
  if (frame.lanes != 0) return;
  frame.owner = nullptr;
  frame.pool->spare.push_back(&frame);
}

}  // namespace

Frame& Executor::make_frame(const Routine& routine, FramePool& pool) {
  const std::uint64_t local_bytes = routine.local_bytes * kWarpSize;
  frame_bytes_ += 2 * local_bytes + routine.register_count * sizeof(Register);
  if (frame_bytes_ > kMaxFrameBytes || frames_.size() == addresses::kMaxFrames ||
      routine.objects.size() > addresses::kMaxLocalObjects) {
    Fault overflow;
    overflow.kind = Fault::Kind::StackOverflow;
    overflow.site.line = routine.ops.front().line;
    stop(overflow);
  }
  Frame& frame = *frames_.emplace_back(std::make_unique<Frame>());
  frame.id = static_cast<std::uint32_t>(frames_.size() - 1);
  frame.routine = &routine;
  frame.pool = &pool;
  pool.tallies.resize(routine.ops.size());
  frame.memory.resize(2 * local_bytes);
  for (const LocalObject& object : routine.objects) {
    const auto index = static_cast<std::uint32_t>(frame.objects.size());
    Region& region = frame.objects.emplace_back();
    region.kind = Region::Kind::Local;
    region.address = addresses::local(frame.id, index);
    region.bytes = object.bytes;
    region.data = frame.memory.data() + object.offset;
    region.shadow = region.data + local_bytes;
    region.lane_stride = routine.local_bytes;
    region.id = object.variable;
    region.name = object.name;
  }
  frame.registers.resize(routine.register_count + 1);
  for (std::size_t i = 0; i < routine.constants.size(); ++i) {
    const Value value = routine.constants[i];
    std::uint64_t bits = value.bits;
    if (value.is_object()) bits += frame.objects[value.index].address;
    if (value.kind == Value::Kind::Argument) {
      bits = 0;
      if (arguments_.contains(arguments_.address + value.bits, value.index)) {
        std::memcpy(&bits, arguments_.data + value.bits, value.index);
      }
    }
    frame.registers[i].fill(bits);
  }
  return frame;
}

Frame& Executor::acquire_frame(const Routine& routine, Warp& warp, Mask lanes) {
  FramePool& pool = &routine == shape_.kernel->routine ? *kernel_pool_ : pools_[&routine];
  if (pool.spare.empty()) pool.spare.push_back(&make_frame(routine, pool));
  Frame& frame = *pool.spare.back();
  pool.spare.pop_back();
  frame.owner = &warp;
  frame.lanes = lanes;
  frame.doubts.reset();
  if (routine.local_bytes != 0) {
    const std::size_t half = frame.memory.size() / 2;
    std::fill_n(frame.memory.data() + half, half, 0);
    steps_ += half / 128;
  }
  return frame;
}

void Executor::declare(const Step& step) {
  if (!step.op.operands[0].is_object()) return;
  const Region& object = step.frame.objects[step.op.operands[0].index];
  for (const unsigned lane : EachLane(step.lanes)) {
    std::fill_n(object.shadow + lane * object.lane_stride, object.bytes, 0);
    steps_ += 1 + object.bytes / 128;
  }
}

// Only a recursion can outgrow the stack: the compiler knows what all other calls need.
StackUse Executor::stack_after(const Step& call, unsigned lane) {
  constexpr unsigned kLongestCycle = 16;
  const Frame* frame = &call.frame;
  bool recurs = false;
  for (unsigned i = 0; i < kLongestCycle && frame->caller != nullptr && !recurs; ++i) {
    recurs = frame->caller->routine->ops[frame->call_position].source == call.op.source;
    frame = frame->caller;
  }
  const StackUse before = call.frame.stack;
  const StackUse level =
      recurs && execution_.stack_use ? execution_.stack_use(call.op) : StackUse{};
  const StackUse after{before.least + level.least, before.likely + level.likely};
  const std::uint64_t size = execution_.limits.stack_bytes;
  const std::int64_t depth = call.frame.depth + 1;
  if (after.least > size) stop(fault(Fault::Kind::StackOverflow, call, lane, size, depth));
  if (after.likely > size && before.likely <= size) {
    Fault guess = fault(Fault::Kind::StackMayOverflow, call, lane, size, depth);
    guess.bytes = static_cast<std::uint32_t>(level.likely);
    announce(guess);
  }
  return after;
}

void Executor::call(const Step& step) {
  const std::uint32_t position = step.position();
  const Op& op = step.op;
  const Register& targets = step.operand(0);
  // Recursion can go on for ever without a loop.
  if (steps_ > next_check_) check_steps(step, position);
  for (Mask remaining = step.lanes; remaining != 0;) {
    const unsigned leader = first_lane(remaining);
    const auto address = targets.get<std::uint64_t>(leader);
    Mask lanes = 0;
    for (const unsigned lane : EachLane(remaining)) {
      if (targets.get<std::uint64_t>(lane) == address) lanes |= lane_bit(lane);
    }
    remaining &= ~lanes;

    const Routine* routine = execution_.program->routine_at(address);
    if (routine == nullptr || routine->interface.size() + 1 != op.operands.size()) {
      stop(fault(Fault::Kind::InvalidCall, step, leader, address));
    }
    if (step.frame.depth == Limits::kCallDepth || routine->local_bytes > Limits::kLocalBytes) {
      stop(fault(Fault::Kind::StackOverflow, step, leader));
    }
    const StackUse stack = stack_after(step, leader);
    Frame& callee = acquire_frame(*routine, step.warp, lanes);
    callee.stack = stack;
    callee.caller = &step.frame;
    callee.call_position = position;
    callee.depth = step.frame.depth + 1;
    callee.call_line = step.site().line;
    for (std::size_t i = 0; i + op.detail < routine->interface.size(); ++i) {
      copy_object(callee.objects[routine->interface[i]],
                  step.frame.objects[op.operands[i + 1].index], lanes);
    }
    step.warp.groups.push_back({&callee, 0, lanes});
    steps_ += kStepsPerCall + 2 * op.operands.size() * count_lanes(lanes);
  }
}

void Executor::return_from(const Step& step) {
  Frame& callee = step.frame;
  if (callee.caller == nullptr) return exit_lanes(step);
  const Op& call = callee.caller->routine->ops[callee.call_position];
  const std::vector<std::uint32_t>& interface = callee.routine->interface;
  for (std::size_t i = interface.size() - call.detail; i < interface.size(); ++i) {
    copy_object(callee.caller->objects[call.operands[i + 1].index], callee.objects[interface[i]],
                step.lanes);
  }
  step.warp.groups.push_back({callee.caller, callee.call_position + 1, step.lanes});
  leave(callee, step.lanes);
}

void Executor::exit_lanes(const Step& step) {
  for (Frame* frame = &step.frame; frame != nullptr; frame = frame->caller) {
    leave(*frame, step.lanes);
  }
  step.warp.lanes &= ~step.lanes;
  Block& block = *step.warp.block;
  const unsigned count = count_lanes(step.lanes);
  block.threads -= count;
  grid_.threads -= count;
  if (block.cluster) block.cluster->threads -= count;
  test_conditions(step.warp, Scope::Warp);
}

}  // namespace wbw::core
