#include "estimate/meter.hpp"

#include <algorithm>
#include <utility>

#include "checks/counters.hpp"
#include "cost/kernel_cost.hpp"

namespace wbw::estimate {
namespace {

using core::Access;
using core::AccessKind;
using Kind = core::Region::Kind;

// Warps that would share a cache run one after another here, so it must keep data for longer.
constexpr double kKeptForABlock = 4 << 20;

/// The pieces of memory that a request's lanes use, in order.
struct Pieces {
  Pieces(const Access& access, unsigned bytes) {
    for (const unsigned lane : core::EachLane(access.lanes))
      each[count++] = (access.region->address + (*access.offsets)[lane]) / bytes;
    if (!std::is_sorted(begin(), end())) std::sort(begin(), end());
  }
  Pieces& without_repeats() {
    count = std::unique(begin(), end()) - begin();
    return *this;
  }
  std::uint64_t* begin() { return each.data(); }
  std::uint64_t* end() { return each.data() + count; }

  core::PerLane<std::uint64_t> each;
  unsigned count = 0;
};

/// Counts the sectors that it is given in order, and their lines.
struct Span {
  void add(std::uint64_t sector) {
    ++sectors;
    if (sector / kSectorsInLine != last_line) ++lines;
    last_line = sector / kSectorsInLine;
  }
  double sectors = 0, lines = 0;
  std::uint64_t last_line = 0;
};

// The compiler has a warp add up its integers first, if they all go to one place.
bool is_combined(const Access& access) {
  return access.op->operation->algebra == core::Algebra::Sum && !access.op->type.is_float() &&
         Pieces(access, access.bytes).without_repeats().count == 1;
}

}  // namespace

double peak_bandwidth(const runtime::Card& card) {
  return 2.0 * card.memoryClockRate * card.memoryBusWidth / 8 / card.clockRate;
}

Meter::Meter(const runtime::Card& card, const core::LaunchShape& shape, int resident_blocks,
             Prices& prices)
    : card_(card),
      speeds_(card.speeds),
      shape_(shape),
      prices_(prices),
      l2_bytes_(card.l2CacheSize * speeds_.l2_share) {
  const double local =
      1.0 * resident_blocks * core::volume(shape.block) * shape.kernel->cost->local_bytes();
  local_miss_share_ = std::max(0.0, 1 - card.sharedMemPerMultiprocessor / std::max(local, 1.0));
}

void Meter::on_block_start(core::BlockId block) {
  if (block.slot >= slots_.size()) slots_.resize(block.slot + 1);
  slots_[block.slot] = {block.linear, 0, {}, {}};
  if (blocks_++ == 0) some_blocks_[0] = block.linear;
  some_blocks_[1] = block.linear;
}

// Other blocks may have changed anything.
void Meter::on_grid_barrier() {
  for (Block& block : slots_) block = {block.linear, block.accesses, {}, {}};
}

void Meter::on_access(const Access& access) {
  const core::Region& region = *access.region;
  if (!access.is_instruction && !region.is_global()) return;
  ++accesses_;
  most_accesses_ = std::max(most_accesses_, ++slots_[access.site.block.slot].accesses);
  if (region.kind == Kind::Local) {
    const auto [known, is_new] = is_local_traffic_.try_emplace(access.op);
    if (is_new) known->second = shape_.kernel->cost->is_local_traffic(*access.op);
    if (!known->second) return;
  }
  Line& line = sums_.lines[access.site.line];
  if (region.is_read_only()) {
    // A constant that all lanes want is an operand. Others are fetched in turn.
    line.demand[kL1] +=
        speeds_.special * (Pieces(access, access.bytes).without_repeats().count - 1);
    return;
  }
  if (access.is_instruction)
    (access.kind == AccessKind::Read ? line.loads : line.demand)[kIssue] += speeds_.instruction;
  // Another block's shared memory is taken to be as far away as the L2 cache.
  if (region.owner_slot && access.kind == AccessKind::Atomic)
    line.demand[kAtomics] += core::count_lanes(access.lanes) * speeds_.atomic_sector;
  if (region.kind == Kind::Shared) return use_shared(access, line);
  if (region.kind == Kind::Local) return use_local(access, line);
  use_global(access, line);
}

void Meter::use_shared(const Access& access, Line& line) {
  const core::Op& op = *access.op;
  double passes = checks::shared_wavefronts(access);
  if (access.kind != AccessKind::Atomic || op.operation == nullptr) {
    (access.kind == AccessKind::Read ? line.loads : line.demand)[kShared] += passes;
    return;
  }
  // Lanes at one address take turns too, unless they only count.
  const bool counts = !op.type.is_float() && op.operation->algebra == core::Algebra::Sum &&
                      constant_of(*shape_.kernel->routine, op.operands[1]) == 1U;
  if (!counts && !is_combined(access)) {
    std::array<double, core::kWarpSize> banks{};
    for (const std::uint64_t word : Pieces(access, 4))
      passes = std::max(passes, ++banks[word % banks.size()]);
  }
  line.demand[kSharedAtomics] +=
      op.type.is_float() ? passes * speeds_.shared_float_atomic
                         : std::max(speeds_.shared_atomic, passes * speeds_.shared_atomic_clash);
}

// The lanes' copies of one word lie side by side, so each different index is another line.
void Meter::use_local(const Access& access, Line& line) {
  const double lines =
      Pieces(access, access.bytes).without_repeats().count * std::max(1U, access.bytes / 4);
  line.demand[kL1] += std::max(lines * speeds_.l1_line, access.bytes / 4.0);
  // Every store goes through to the L2 cache.
  line.demand[kL2] +=
      lines * (access.kind == AccessKind::Read ? local_miss_share_ * speeds_.l2_read_line
                                               : speeds_.l2_write_line);
}

void Meter::use_global(const Access& access, Line& line) {
  const core::Op& op = *access.op;
  const bool reads = access.kind == AccessKind::Read;
  const bool is_cached = reads && !op.is_volatile && !op.is_relaxed;
  Block& block = slots_[access.site.block.slot];
  Array& array = arrays_[access.region];
  const double bytes = core::count_lanes(access.lanes) * access.bytes;
  if (!reads) array.bytes_stored += bytes;
  writes_integers_ = writes_integers_ || (!reads && !op.type.is_float());
  Pieces sectors(access, kSectorBytes);
  if (!access.is_instruction) {
    reaches_memory(access, *sectors.begin(), array);
    line.demand[kL2] +=
        bytes / kSectorBytes * (reads ? speeds_.l2_read_sector : speeds_.l2_write_sector);
    return;
  }
  // Every multiprocessor soon has all of a small table.
  const bool is_small = access.region->bytes < card_.sharedMemPerMultiprocessor / 2 &&
                        core::volume(shape_.grid) > std::uint64_t{32} * card_.multiProcessorCount;
  Span asked, missed;
  unsigned reach = 0;
  Sectors& seen = block.seen_by_warp[access.site.warp];
  for (const std::uint64_t sector : sectors.without_repeats()) {
    asked.add(sector);
    if (is_cached && (is_small || !seen.add(sector, kKeptForABlock))) continue;
    // What another warp has asked for may still be on its way.
    reach = std::max(reach, 1U);
    if (is_cached && !block.cached.add(sector, kKeptForABlock)) continue;
    missed.add(sector);
    if (reaches_memory(access, sector, array)) reach = 2;
  }
  if (access.kind != AccessKind::Write) ++sums_.reaches[&op][reach];
  // The L1 cache has the banks of shared memory.
  (reads ? line.loads : line.demand)[kL1] +=
      std::max<double>(asked.lines * speeds_.l1_line, checks::shared_wavefronts(access));
  line.demand[kPort] += missed.sectors * speeds_.port_sector;
  ++array.requests;
  array.widest = std::max(array.widest, sectors.end()[-1] - *sectors.begin() + 1);
  array.lines += asked.lines;
  if (reads) {
    line.demand[kL2] +=
        std::max(missed.sectors * speeds_.l2_read_sector, missed.lines * speeds_.l2_read_line);
  } else if (access.kind == AccessKind::Write) {
    line.demand[kL2] +=
        std::max(missed.sectors * speeds_.l2_write_sector, missed.lines * speeds_.l2_write_line);
  } else {
    line.demand[kAtomics] += missed.sectors * speeds_.atomic_sector;
    shares_out_work_ = shares_out_work_ || op.result_is_relied_on;
    queue_atomics(access);
  }
  shares_out_work_ = shares_out_work_ || (reads && !is_cached);
}

bool Meter::reaches_memory(const Access& access, std::uint64_t sector, Array& array) {
  array.first_sector = std::min(array.first_sector, sector);
  array.last_sector = std::max(array.last_sector, sector);
  double bytes = 0;
  // Memory is read in pairs of sectors.
  if (access.kind != AccessKind::Write && read_.add(sector / 2, l2_bytes_ / 2))
    array.read += bytes = 2 * kSectorBytes;
  const bool is_fetched = bytes != 0;
  if (access.kind != AccessKind::Read && written_.add(sector, l2_bytes_)) {
    array.written += kSectorBytes;
    bytes += kSectorBytes;
  }
  if (bytes != 0) array.by_line[access.site.line] += bytes;
  return is_fetched;
}

// One unit of the L2 cache does all the atomics of a stretch of memory. It takes a sector at a
// time, and comes back to it for each repeat of an address. A sum of floats must wait for the last.
void Meter::queue_atomics(const Access& access) {
  const auto stretch_bytes = std::max<std::uint64_t>(speeds_.atomic_queue_bytes, 1);
  Pieces addresses(access, 1);
  if (is_combined(access)) addresses.without_repeats();
  for (std::uint64_t* at = addresses.begin(); at != addresses.end();) {
    const std::uint64_t stretch = *at / stretch_bytes;
    double deepest = 0, visits = 0;
    while (at != addresses.end() && *at / stretch_bytes == stretch) {
      double repeats = 0;
      for (const std::uint64_t sector = *at / kSectorBytes;
           at != addresses.end() && *at / kSectorBytes == sector;) {
        std::uint64_t* const next = std::upper_bound(at, addresses.end(), *at);
        repeats = std::max<double>(repeats, next - std::exchange(at, next));
      }
      visits += repeats;
      deepest = std::max(deepest, repeats);
    }
    const double cycles =
        std::max(access.op->type.is_float() ? deepest * speeds_.atomic_same_address : 0,
                 visits / kSectorsInLine * speeds_.atomic_same_line);
    Queue& queue = queues_[stretch];
    queue.cycles += cycles;
    arrays_[access.region].queueing += cycles;
    if (queue.last_block != access.site.block.linear) ++queue.blocks;
    queue.last_block = access.site.block.linear;
  }
}

void Meter::on_tallies(const core::Routine& routine, const std::vector<core::Tally>& tallies) {
  const std::vector<Price>& prices = prices_.of(routine);
  const double spills = shape_.kernel->cost->spilled_share();
  core::Tally tally;
  for (std::size_t at = routine.ops.size(); at-- > 0;) {
    if (routine.instructions[at].block_length != 0) tally = tallies[at];
    const Price& price = prices[at];
    const auto warps = static_cast<double>(tally.warps);
    sums_.ops += warps;
    if (tally.warps == 0 || price.instructions == 0) continue;
    Line& line = sums_.lines[routine.ops[at].line];
    Demand& demand = price.may_fold ? line.integers : line.demand;
    demand[kIssue] += warps * price.instructions * (1 + spills) * speeds_.instruction;
    demand[kL1] += warps * price.instructions * spills;
    demand[kL2] += warps * price.instructions * spills / 2 * speeds_.l2_write_line;
    demand[price.part] += warps * price.cycles;
    sums_.operations += static_cast<double>(tally.lanes) * price.operations;
  }
}

void Meter::add_memory(double scale, Totals& totals) const {
  double footprint = 0;
  double all_read = 0;
  std::map<core::LineId, double> by_line;
  // If one request spans most of what several blocks have reached, no block will reach much more.
  const auto size_of = [&](const core::Region& region, const Array& array) {
    const std::uint64_t reached = array.last_sector - array.first_sector + 1;
    return static_cast<double>(blocks_ > 1 && 2 * array.widest > reached ? reached * kSectorBytes
                                                                         : region.bytes);
  };
  double scattered_bytes = 0;
  for (const auto& [region, array] : arrays_)
    scattered_bytes += array.is_scattered() ? size_of(*region, array) : 0;
  for (const auto& [region, array] : arrays_) {
    const double size = size_of(*region, array);
    // A sample cannot show what its blocks share with the others. They are taken to share as much
    // as the array's size forces them to, in time for the cache, unless they jump about in it.
    const double missed = array.is_scattered() ? 1 - l2_bytes_ / scattered_bytes : 0;
    const auto of_grid = [&](double bytes) {
      return std::max(std::min(bytes * scale, std::max(size, bytes)), bytes * scale * missed);
    };
    double read = of_grid(array.read);
    double written = of_grid(array.written);
    footprint += std::max(read, written);
    if (read == 0 && array.bytes_stored * scale < written * 0.75)
      written *= speeds_.partial_write_bytes / kSectorBytes;
    if (array.is_scattered() && read < size * 0.75)
      read *= speeds_.lone_sector_bytes / (2 * kSectorBytes);
    all_read += read;
    totals.bytes += read + written;
    for (const auto& [line, bytes] : array.by_line)
      by_line[line] += bytes * (read + written) / (array.read + array.written);
    totals.queue = std::max(
        totals.queue, array.queueing * scale / std::max(1.0, size / speeds_.atomic_queue_bytes));
  }
  if (totals.bytes == 0) return;
  totals.cold_share = std::clamp(2 * footprint / l2_bytes_ - 1.5, 0.0, 1.0);
  const double mixed = std::min(1.0, 2 * (1 - all_read / totals.bytes));
  const double rate =
      peak_bandwidth(card_) * (mixed * speeds_.copy_share + (1 - mixed) * speeds_.read_share);
  for (const auto& [line, bytes] : by_line)
    totals.lines[line].demand[kMemory] =
        bytes * totals.cold_share / rate * card_.multiProcessorCount;
}

Meter::Totals Meter::totals() const {
  const double scale = static_cast<double>(core::volume(shape_.grid)) / blocks_;
  Totals totals = sums_;
  totals.ops *= scale;
  totals.operations *= scale;
  for (auto& [id, line] : totals.lines) {
    for (Demand* demand : {&line.demand, &line.loads, &line.integers}) {
      for (double& cycles : *demand) cycles *= scale;
    }
  }
  add_memory(scale, totals);
  for (const auto& [stretch, queue] : queues_) {
    const bool is_common = queue.blocks > 1 && queue.blocks > blocks_ / 2;
    totals.queue = std::max(totals.queue, queue.cycles * (is_common ? scale : 1));
  }
  // Where blocks take work from a counter, the first that runs here gets it all.
  if (!shares_out_work_ && accesses_ != 0) totals.skew = most_accesses_ * blocks_ / accesses_;
  return totals;
}

}  // namespace wbw::estimate
