// Which block, which warp and which of its lanes run next.
#include <algorithm>
#include <numeric>
#include <utility>

#include "core/addresses.hpp"
#include "core/execute/executor.hpp"

namespace wbw::core {
namespace {

// Blocks are shuffled within windows of about as many as a GPU holds at once. So the order
// surprises as hardware does, and a block may still wait for one with a lower number.
constexpr std::uint64_t kShuffleWindow = 256;
constexpr std::size_t kMaxResidentBlocks = 1024;
// Blocks that wait and yet keep writing must not shut out those that they wait for.
constexpr unsigned kRoundsBeforeAnotherBlock = 64;
constexpr std::uint64_t kStepsToStartAWarp = 8;
constexpr std::uint64_t kStepsPerFault = 32;
constexpr std::uint64_t kStepsPerPulse = 1 << 14;
// An endless kernel is run again on one core, so little time should go on it before that.
constexpr std::uint64_t kImpatienceWhenSharing = 16;

class BlockOrder {
 public:
  /// Executors that share a launch take windows in turn, and smaller ones if there are few blocks.
  BlockOrder(std::uint64_t count, std::uint64_t seed, const Share& share)
      : count_(count),
        state_(seed),
        width_(share.count == 1
                   ? kShuffleWindow
                   : std::clamp<std::uint64_t>(count / 8 / share.count, 1, kShuffleWindow)),
        stride_(width_ * share.count),
        next_(width_ * share.index) {}

  void take_only(const std::vector<std::uint64_t>& blocks) {
    window_.assign(blocks.rbegin(), blocks.rend());
    next_ = count_;
  }

  bool is_done() const { return window_.empty() && next_ >= count_; }

  std::uint64_t take() {
    if (window_.empty()) {
      window_.resize(std::min(width_, count_ - next_));
      std::iota(window_.begin(), window_.end(), next_);
      next_ += stride_;
      for (std::size_t i = window_.size(); i > 1; --i)
        std::swap(window_[i - 1], window_[random() % i]);
      // Counting upwards is the one order that would hide a dependence on the order.
      if (std::is_sorted(window_.rbegin(), window_.rend())) {
        std::reverse(window_.begin(), window_.end());
      }
    }
    const std::uint64_t block = window_.back();
    window_.pop_back();
    return block;
  }

 private:
  // SplitMix64, because the standard library's shuffle differs between its makers.
  std::uint64_t random() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t count_;
  std::uint64_t state_;
  std::uint64_t width_;
  std::uint64_t stride_;
  std::uint64_t next_;
  std::vector<std::uint64_t> window_;
};

/// Callees before their callers, and earlier code first: that brings parted lanes together.
bool runs_before(const Group& a, const Group& b) {
  if (a.frame->depth != b.frame->depth) return a.frame->depth > b.frame->depth;
  return a.position < b.position;
}

}  // namespace

Outcome execute(const Execution& execution) { return Executor(execution).run(); }

Executor::Executor(const Execution& execution)
    : execution_(execution),
      shape_(execution.shape),
      threads_per_block_(static_cast<std::uint32_t>(volume(shape_.block))),
      warps_per_block_((threads_per_block_ + kWarpSize - 1) / kWarpSize),
      is_packed_(execution.rehearsal == nullptr && can_pack_blocks(shape_)),
      kernel_pool_(&pools_[shape_.kernel->routine]),
      patience_(execution.limits.steps / (execution.share.count > 1 ? kImpatienceWhenSharing : 1)),
      step_deadline_(patience_) {
  arguments_.kind = Region::Kind::Arguments;
  arguments_.address = addresses::kArguments;
  arguments_.bytes = execution.arguments.size();
  // Region is writable in general, but stores to this kind are refused.
  arguments_.data = const_cast<std::uint8_t*>(execution.arguments.data());
}

Outcome Executor::run() {
  try {
    if (execution_.rehearsal == nullptr) {
      run_blocks();
    } else {
      run_block(start_block(execution_.rehearsal->block()));
    }
  } catch (const Stop& stop) {
    outcome_.fatal_fault = stop.cause;
  }
  for (const auto& [routine, pool] : pools_) {
    if (pool.tallies.empty()) continue;
    for (Observer* observer : execution_.observers) observer->on_tallies(*routine, pool.tallies);
  }
  outcome_.steps = steps_;
  return std::move(outcome_);
}

void Executor::run_blocks() {
  const std::uint64_t most_steps = execution_.limits.launch_steps() / execution_.share.count;
  Fault too_long;
  too_long.kind = Fault::Kind::LaunchTooLong;
  too_long.number = static_cast<std::int64_t>(most_steps);
  if (execution_.blocks() > most_steps / kStepsToStartAWarp / warps_per_block_) stop(too_long);

  const Share& share = execution_.share;
  BlockOrder order(volume(shape_.grid) / volume(shape_.cluster), execution_.seed, share);
  if (!execution_.sample.empty()) order.take_only(execution_.sample);
  std::vector<Block*> resident;
  const std::size_t room = execution_.turns == Turns::OneAtATime ? 1 : kMaxResidentBlocks;
  unsigned rounds = 0;
  bool all_are_stuck = true;
  while (!order.is_done() || !resident.empty()) {
    if (share.is_cancelled != nullptr && *share.is_cancelled) return;
    const bool wants_another =
        resident.empty() || all_are_stuck || ++rounds > kRoundsBeforeAnotherBlock;
    if (shape_.is_cooperative || volume(shape_.cluster) > 1) {
      for (bool starts = wants_another && resident.size() < room; starts && !order.is_done();
           starts = shape_.is_cooperative) {
        start_cluster(order.take(), resident);
        rounds = 0;
      }
    } else if (wants_another && !order.is_done() && resident.size() < room) {
      const std::uint64_t linear = order.take();
      if (execution_.debugger != nullptr && !execution_.debugger->wants(linear)) continue;
      Block& block = *resident.emplace_back(&start_block(linear));
      for (unsigned lane = 0; is_packed_ && lane < kWarpSize && (lane == 0 || !order.is_done());
           ++lane) {
        add_to_pack(block, lane, lane == 0 ? linear : order.take());
      }
      rounds = 0;
    }
    const std::uint64_t round_start = steps_;
    const auto unfinished = std::remove_if(resident.begin(), resident.end(), [&](Block* block) {
      if (!run_block(*block)) return false;
      retire(*block);
      --blocks_left_;
      blocks_since_pulse_ += is_packed_ ? kWarpSize : 1;
      step_deadline_ = steps_ + patience_;
      endless_loop_.reset();
      return true;
    });
    resident.erase(unfinished, resident.end());
    // No thread could run, and no other block could start.
    if (wants_another && steps_ == round_start) break_deadlock(*resident.front());
    all_are_stuck = steps_at_last_write_ <= round_start;
    if (steps_ > most_steps) stop(too_long);
    if (steps_ > next_check_) pulse();
  }
}

Block& Executor::make_block() {
  const Kernel& kernel = *shape_.kernel;
  const std::uint64_t shared_bytes = kernel.shared[0].offset + shape_.dynamic_shared_bytes;
  Block& block = *blocks_.emplace_back(std::make_unique<Block>());
  block.execution = &execution_;
  block.id.slot = static_cast<std::uint32_t>(blocks_.size() - 1);
  block.warps.resize(warps_per_block_);
  for (std::uint32_t thread = 0; thread < threads_per_block_; ++thread) {
    Warp& warp = block.warps[thread / kWarpSize];
    warp.block = &block;
    warp.index = thread / kWarpSize;
    const Extent index = coordinates(thread, shape_.block);
    for (unsigned axis = 0; axis < 3; ++axis)
      warp.thread_index[axis][thread % kWarpSize] = index[axis];
  }
  block.shared_memory.resize(2 * shared_bytes);
  for (const SharedVariable& variable : kernel.shared) {
    Region& region = block.shared.emplace_back();
    region.kind = Region::Kind::Shared;
    region.address = addresses::kShared + variable.address;
    region.bytes =
        variable.index == addresses::kDynamicShared ? shape_.dynamic_shared_bytes : variable.bytes;
    region.data = block.shared_memory.data() + variable.offset;
    region.shadow = region.data + shared_bytes;
    region.bank_offset = variable.offset;
    region.id = variable.index;
    region.name = variable.name;
  }
  return block;
}

Block& Executor::start_block(std::uint64_t linear) {
  if (spare_blocks_.empty()) spare_blocks_.push_back(&make_block());
  Block& block = *spare_blocks_.back();
  spare_blocks_.pop_back();
  block.id.linear = linear;
  block.threads = threads_per_block_;
  std::fill(block.shared_memory.begin(), block.shared_memory.end(), 0);
  for (Warp& warp : block.warps) {
    warp.lanes =
        kAllLanes >> (kWarpSize - std::min(threads_per_block_ - warp.index * kWarpSize, kWarpSize));
    warp.polls = 0;
    warp.sums = {};
    warp.flights.clear();
    warp.closed_barrier.reset();
    warp.cluster_phase = 0;
  }
  block.flights.clear();
  block.arrivals = {};
  block.has_polled = block.has_opened_barrier = false;
  block.cluster.reset();
  block.remote.clear();
  block.last_visit.reset();
  block.doubts = 0;
  block.shared_doubts.clear();
  steps_ += kStepsToStartAWarp * block.warps.size() + block.shared_memory.size() / 512;
  if (is_packed_) return block;
  const Extent index = coordinates(linear, shape_.grid);
  for (unsigned axis = 0; axis < 3; ++axis) block.index[axis].fill(index[axis]);
  for (Observer* observer : execution_.observers) observer->on_block_start(block.id);
  return block;
}

/// False if the block gave way to others before it was finished.
bool Executor::run_block(Block& block) {
  for (Warp& warp : block.warps) test_conditions(warp, Scope::Grid);
  do {
    for (Warp& warp : block.warps) run_warp(warp);
  } while (block.threads != 0 && unblock(block));
  return block.threads == 0;
}

/// Runs until every lane has exited or waits.
void Executor::run_warp(Warp& warp) {
  std::vector<Group>& groups = warp.groups;
  // A warp starts only now, so that it can use the frame of one that has finished.
  if (groups.empty() && warp.lanes != 0) {
    interpret(warp, {&acquire_frame(*shape_.kernel->routine, warp, warp.lanes), 0, warp.lanes},
              ~0U);
  }
  while (true) {
    const Group* first = nullptr;
    for (const Group& group : groups) {
      if (group.condition != nullptr) continue;
      if (first == nullptr || runs_before(group, *first)) first = &group;
    }
    if (first == nullptr) return;

    Group next = *first;
    std::uint32_t rendezvous = ~0U;
    const auto others = std::remove_if(groups.begin(), groups.end(), [&](const Group& group) {
      if (group.condition != nullptr || group.frame != next.frame) return false;
      if (group.position != next.position) {
        rendezvous = std::min(rendezvous, group.position);
        return false;
      }
      next.lanes |= group.lanes;
      return true;
    });
    groups.erase(others, groups.end());
    interpret(warp, next, rendezvous);
  }
}

void Executor::pulse() {
  next_check_ = std::min(steps_ + kStepsPerPulse, step_deadline_);
  if (execution_.pulse) execution_.pulse(std::exchange(blocks_since_pulse_, 0));
}

// Called at jumps backwards once a pulse is due or the deadline has passed. Inner loops may well be
// finite, so the kernel runs a little longer, and the outermost loop that goes round in that time
// is blamed.
void Executor::check_steps(const Step& jump, std::uint32_t target) {
  if (steps_ <= step_deadline_) return pulse();
  const std::pair rank(jump.frame.depth, target);
  if (!endless_loop_ || rank < endless_loop_rank_) {
    endless_loop_ = fault(Fault::Kind::StepLimit, jump, first_lane(jump.lanes));
    endless_loop_->number = static_cast<std::int64_t>(execution_.limits.steps);
    endless_loop_rank_ = rank;
    closed_barrier_ = jump.warp.closed_barrier;
  }
  if (steps_ - step_deadline_ < patience_ / 16) return;
  const bool is_only_waiting =
      steps_at_last_yield_ > step_deadline_ && steps_at_last_write_ < step_deadline_;
  if (is_only_waiting) {
    endless_loop_->kind = Fault::Kind::Deadlock;
    explain_wait(*endless_loop_);
    if (closed_barrier_) {
      endless_loop_->kind = Fault::Kind::PhaseNeverEnds;
      endless_loop_->address = *closed_barrier_;
    }
  }
  stop(*endless_loop_);
}

Fault Executor::fault(Fault::Kind kind, const Step& step, unsigned lane, std::uint64_t address,
                      std::int64_t number) const {
  Fault fault;
  fault.kind = kind;
  fault.site = step.site();
  fault.lane = is_packed_ ? 0 : lane;
  if (is_packed_) fault.site.block = packed_blocks_[lane];
  fault.op = &step.op;
  fault.address = address;
  fault.number = number;
  return fault;
}

Fault Executor::fault(Fault::Kind kind, const Step& step, unsigned lane, std::string text) const {
  Fault described = fault(kind, step, lane);
  described.text = std::move(text);
  return described;
}

void Executor::announce(const Fault& fault) {
  steps_ += kStepsPerFault;
  for (Observer* observer : execution_.observers) observer->on_fault(fault);
}

void Executor::stop(const Fault& fault) {
  announce(fault);
  throw Stop{fault.kind};
}

}  // namespace wbw::core
