#include "estimate/chain.hpp"

#include <algorithm>
#include <deque>

#include "checks/counters.hpp"
#include "cost/kernel_cost.hpp"
#include "estimate/folding.hpp"

namespace wbw::estimate {
namespace {

using core::AccessKind;
using core::Code;
using Kind = core::Region::Kind;

constexpr double kMostOps = 300'000;
constexpr unsigned kVectorBytes = 16;

/// A time, and the line that is most to blame for it.
struct Ready {
  double time = 0;
  core::LineId line = core::kCallersLine;
  bool operator<(const Ready& other) const { return time < other.time; }
};

struct Warp {
  double start = 0;             ///< Of the stretch since the last test of a loop, or barrier.
  double issued = 0;            ///< The cycles that issuing its instructions takes.
  Ready latest;                 ///< When the last of them starts.
  double branches = 0;          ///< Those of an unrolled loop count as parts of one.
  std::array<Ready, 2> stores;  ///< The latest to global and to shared memory.
  std::map<std::uint32_t, std::vector<Ready>> frames;
  std::unordered_map<const std::uint8_t*, Ready> variables;  ///< That a GPU has in registers.
  std::array<std::unordered_map<std::uint64_t, unsigned>, 2> loaded;  ///< Bytes of 16-byte vectors.
  Ready decision;                                                     ///< Of the latest branch.
  Folding folding;
  double barriers = -1;  ///< The block's count, when it last ran.
  Ready copy;
  std::deque<Ready> copies;  ///< By their groups.
};

class Follower : public core::Rehearsal {
 public:
  struct Enough {};
  struct Progress {
    double cycles = 0, ops = 0;
  };

  Follower(const core::LaunchShape& shape, const Speeds& speeds, Prices& prices,
           const Meter::Totals& totals)
      : shape_(shape), speeds_(speeds), prices_(prices), totals_(totals) {}

  Progress run(core::Execution execution, std::uint64_t block) {
    block_ = block;
    warps_.clear();
    ops_ = 0;
    at_barrier_ = {};
    execution.rehearsal = this;
    execution.observers = {this};
    execution.turns = Turns::Fair;
    execution.pulse = nullptr;
    try {
      core::execute(execution);
    } catch (const Enough&) {
      if (at_barrier_.ops > ops_ / 2) return at_barrier_;
    }
    // Warps that have not had a turn are taken to be like the others.
    const std::uint64_t all = (core::volume(shape_.block) + core::kWarpSize - 1) / core::kWarpSize;
    const auto active = std::count_if(warps_.begin(), warps_.end(), [&](auto& warp) {
      return warp.second.barriers == barriers_;
    });
    return {meet(), at_barrier_.ops + (ops_ - at_barrier_.ops) * all / std::max<double>(active, 1)};
  }

  std::uint64_t block() const override { return block_; }

  void before(const core::Moment& moment) override {
    const core::Op& op = moment.op;
    // The last two would change the heap for good.
    if (++ops_ > kMostOps || op.code == Code::Allocate || op.code == Code::Release) throw Enough{};
    Warp& warp = warps_[moment.site.warp];
    warp.barriers = barriers_;
    op_ = &op;
    price_ = &prices_.of(moment.routine)[&op - moment.routine.ops.data()];
    registers_ = &warp.frames[moment.frame];
    registers_->resize(moment.routine.register_count);
    start_ = std::max(Ready{warp.start, moment.site.line}, warp.decision);
    for (const core::Value& operand : op.operands) {
      if (operand.is_register()) start_ = std::max(start_, (*registers_)[operand.index]);
    }
    if (op.code == Code::Load) address_ = warp.folding.name_of(moment, 0);
    const bool is_left = warp.folding.is_left(moment, *price_);
    give(is_left ? price_->latency : 0, moment.site.line);
    if (price_->instructions == 0) return;
    if (price_->may_fold)
      chain.integers[moment.site.line].add(price_->instructions, is_left ? 1 : 0);
    if (!is_left) return;
    warp.issued += std::max(price_->instructions, price_->cycles / speeds_.instruction);
    warp.latest = std::max(warp.latest, start_);
    control(moment, warp);
  }

  void on_access(const core::Access& access) override {
    const core::Region& region = *access.region;
    if (!access.is_instruction || region.is_read_only()) return;
    Warp& warp = warps_[access.site.warp];
    const core::LineId line = access.site.line;
    if (region.kind == Kind::Local) {
      Ready& variable =
          warp.variables[region.data + (*access.offsets)[core::first_lane(access.lanes)]];
      start_ = variable = access.kind == AccessKind::Read ? std::max(start_, variable) : start_;
      return give(shape_.kernel->cost->is_local_traffic(*access.op) ? speeds_.l1_latency : 0, line);
    }
    const bool is_shared = region.kind == Kind::Shared;
    // A load cannot move above a store that may be to the same place.
    if (!price_->passes_stores) start_ = std::max(start_, warp.stores[is_shared]);
    if (access.kind == AccessKind::Read) {
      warp.issued += merge(access, warp.loaded[is_shared]);
    } else if (op_->code != Code::AsyncCopy) {
      ++warp.issued;
      warp.stores[is_shared] = start_;
      warp.loaded[is_shared].clear();
    }
    warp.latest = std::max(warp.latest, start_);
    if (access.kind == AccessKind::Write) return;
    const double latency = is_shared ? speeds_.shared_latency : latency_of(access.op);
    give(latency, line);
    if (op_->code == Code::AsyncCopy) warp.copy = {start_.time + latency, line};
  }

  void on_barrier(const core::Site& site) override {
    ++barriers_;
    at_barrier_ = {meet() + speeds_.barrier_latency, ops_};
    chain.waits[site.line] += speeds_.barrier_latency * warps_.size();
    for (auto& [index, warp] : warps_) warp.start = at_barrier_.cycles;
  }

  Chain chain;

 private:
  void give(double latency, core::LineId line) {
    const Ready ready{start_.time + latency,
                      latency >= speeds_.special_latency ? line : start_.line};
    for (const core::RegisterId result : op_->results) (*registers_)[result] = ready;
  }

  void control(const core::Moment& moment, Warp& warp) {
    const core::Op& op = moment.op;
    const core::LineId line = moment.site.line;
    const bool is_of_copies = op.detail == static_cast<unsigned>(core::Channel::Copies);
    if (price_->branches) {
      warp.decision = {start_.time + price_->latency + speeds_.branch_latency, line};
    } else if (op.code == Code::Branch) {
      warp.decision = start_;
      if (!price_->tests_loop || (warp.branches += price_->instructions) < 1) return;
      warp.branches = 0;
      warp.folding.start_round();
      end_stretch(warp, speeds_.branch_latency, line);
    } else if (op.code == Code::Commit && is_of_copies) {
      warp.copies.push_back(warp.copy);
    } else if (op.code == Code::Await && is_of_copies) {
      const unsigned left =
          moment.registers[op.operands[0].index].low[core::first_lane(moment.lanes)];
      for (; warp.copies.size() > left; warp.copies.pop_front())
        warp.latest = std::max(warp.latest, warp.copies.front());
      end_stretch(warp, 0, line);
    } else if (op.code == Code::Fence && op.detail == 0) {
      end_stretch(warp, speeds_.l2_latency, line);
    } else if (op.code == Code::Arrive && op.detail == core::kOfGrid) {
      // A fence, an atomic, a look at its counter, and another fence.
      end_stretch(warp, 4 * speeds_.l2_latency, line);
    } else if (op.code == Code::Call || op.code == Code::Return) {
      end_stretch(warp, 0, line);
    }
  }

  void end_stretch(Warp& warp, double delay, core::LineId line) {
    const double end = std::max(warp.start + warp.issued, warp.latest.time);
    chain.waits[warp.latest.line] += end - warp.start;
    chain.waits[line] += delay;
    warp.start = end + delay;
    warp.issued = 0;
    for (auto& loaded : warp.loaded) {
      if (!loaded.empty()) loaded.clear();
    }
  }

  double meet() {
    double last = 0;
    for (auto& [index, warp] : warps_) {
      end_stretch(warp, 0, core::kCallersLine);
      last = std::max(last, warp.start);
    }
    return last;
  }

  double latency_of(const core::Op* load) const {
    const auto found = totals_.reaches.find(load);
    if (found == totals_.reaches.end()) return speeds_.l2_latency;
    const auto& [near, middle, far] = found->second;
    const double extra = totals_.cold_share * (speeds_.memory_latency - speeds_.l2_latency);
    return (near * speeds_.l1_latency + (middle + far) * speeds_.l2_latency + far * extra) /
           std::max(1.0, near + middle + far);
  }

  /// The share of a load that is left. The compiler keeps what it has loaded, and widens a load
  /// from shared memory to take in what it knows to be its neighbours. Four words for all lanes
  /// take two passes.
  double merge(const core::Access& access, std::unordered_map<std::uint64_t, unsigned>& loaded) {
    const bool is_shared = access.region->kind == Kind::Shared;
    const std::uint64_t first = (*access.offsets)[core::first_lane(access.lanes)];
    std::uint64_t key = access.region->address + address_;
    bool can_widen = is_shared;
    for (const unsigned lane : core::EachLane(access.lanes)) {
      const std::uint64_t offset = (*access.offsets)[lane];
      key = key * 0x9e3779b97f4a7c15 + offset - first % kVectorBytes;
      can_widen = can_widen && offset % kVectorBytes == first % kVectorBytes;
    }
    unsigned& held = loaded[key];
    const unsigned bit = 1U << first % kVectorBytes;
    double left = 1;
    if (!access.op->is_volatile && !access.op->is_relaxed && held != 0) {
      if (can_widen) left = checks::shared_wavefronts(access) == 1 ? 1.0 / 3 : 0;
      if ((held & bit) != 0) left = 0;
    }
    held |= bit;
    chain.loads[access.site.line].add(1, left);
    return left;
  }

  const core::LaunchShape& shape_;
  const Speeds& speeds_;
  Prices& prices_;
  const Meter::Totals& totals_;
  std::uint64_t block_ = 0;
  std::map<std::uint32_t, Warp> warps_;
  double ops_ = 0;
  double barriers_ = 0;
  Progress at_barrier_;
  // Of the op that is running:
  const core::Op* op_ = nullptr;
  const Price* price_ = nullptr;
  std::vector<Ready>* registers_ = nullptr;
  Folding::Name address_ = 0;
  Ready start_;
};

}  // namespace

Chain follow(const core::Execution& execution, const std::array<std::uint64_t, 2>& blocks,
             const Speeds& speeds, Prices& prices, const Meter::Totals& totals) {
  Follower follower(execution.shape, speeds, prices, totals);
  const Follower::Progress first = follower.run(execution, blocks[0]);
  const Follower::Progress last =
      blocks[1] == blocks[0] ? first : follower.run(execution, blocks[1]);
  follower.chain.cycles_per_op = (first.cycles + last.cycles) / std::max(1.0, first.ops + last.ops);
  return follower.chain;
}

}  // namespace wbw::estimate
