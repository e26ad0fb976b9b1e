#include "checks/races.hpp"

#include <algorithm>
#include <utility>

namespace wbw::checks {
namespace {

using core::AccessKind;
using Manner = Usage::Manner;

constexpr std::uint64_t kSharedKeys = std::uint64_t{1} << 63;
constexpr std::uint64_t kSignalKeys = std::uint64_t{3} << 62;
// So many values may be flags, or the totals of a reduction.
constexpr unsigned kFewValues = 4;

std::uint64_t warp_and_line(std::uint32_t warp, core::LineId line) {
  return std::uint64_t{warp} << 32 | line;
}

std::size_t usage_key(core::LineId line, AccessKind kind, Manner manner) {
  return std::size_t{line} << 4 | static_cast<unsigned>(kind) << 2 | static_cast<unsigned>(manner);
}

unsigned count_lanes_in_order(const core::Access& access) {
  std::uint64_t next = 0;
  for (const unsigned lane : core::EachLane(access.lanes)) {
    if ((*access.offsets)[lane] < next) return 0;
    next = (*access.offsets)[lane] + 1;
  }
  return core::count_lanes(access.lanes);
}

/// The first of `lanes` that read a word which was written before the last barrier, and which other
/// warps have since read twice. That is most reads of a shared tile, so it has a loop of its own.
[[gnu::noinline]] core::Mask lanes_that_add_nothing(const BlockClock::View view,
                                                    const StampTable::Page& page,
                                                    const std::uint64_t* offsets,
                                                    std::uint64_t page_start, core::Mask lanes) {
  const Stamp* const writes = page.read(StampTable::kWrite);
  const Stamp* const firsts = page.read(StampTable::kFirstUse);
  const Stamp* const seconds = page.read(StampTable::kSecondUse);
  if (lanes != core::kAllLanes || page.cell_shift != 2) return 0;
  constexpr unsigned kHalf = core::kWarpSize / 2;
  std::uint64_t difference = 0;
  for (unsigned lane = 0; lane < kHalf; ++lane) difference |= offsets[lane] ^ offsets[lane + kHalf];
  for (unsigned lane = 0; lane < (difference == 0 ? kHalf : core::kWarpSize); ++lane) {
    const std::uint64_t cell = (offsets[lane] - page_start) / 4;
    if (cell >= StampTable::kPageBytes / 4 || !view.is_before_barrier(writes[cell].moment()) ||
        !view.is_of_other_warp(firsts[cell].moment()) ||
        !view.is_of_other_warp(seconds[cell].moment())) {
      return core::lane_bit(lane) - 1;
    }
  }
  return lanes;
}

}  // namespace

RaceCheck::RaceCheck(const LaunchContext& context)
    : context_(context),
      threads_per_block_(static_cast<std::uint32_t>(core::volume(context.shape.block))) {}

void RaceCheck::on_block_start(core::BlockId block) {
  if (block.slot >= clocks_.size()) {
    clocks_.resize(block.slot + 1);
    agreeing_lanes_.resize(block.slot + 1);
    informed_.resize(block.slot + 1);
  }
  clocks_[block.slot].restart(static_cast<std::uint32_t>(block.linear * threads_per_block_),
                              threads_per_block_);
  if (!agreeing_lanes_[block.slot].empty()) agreeing_lanes_[block.slot].clear();
  if (!informed_[block.slot].empty()) informed_[block.slot].clear();
}

void RaceCheck::on_barrier(const core::Site& site) {
  clocks_[site.block.slot].barrier();
  if (!agreeing_lanes_[site.block.slot].empty()) agreeing_lanes_[site.block.slot].clear();
}

void RaceCheck::on_warp_sync(const core::Site& site, core::Mask lanes) {
  clocks_[site.block.slot].warp_sync(site.warp, lanes);
}

void RaceCheck::on_fence(const core::Site& site, core::Mask lanes, bool reaches_only_block) {
  clocks_[site.block.slot].fence(site.warp, lanes, reaches_only_block);
}

// The first lane of a whole warp can speak for all.
void RaceCheck::on_signal(const core::Site& site, core::Mask lanes, std::uint64_t signal) {
  BlockClock& clock = clocks_[site.block.slot];
  if (lanes == core::kAllLanes) clock.warp_sync(site.warp, std::exchange(lanes, 1));
  clock.fence(site.warp, lanes, false);
  for (const unsigned lane : core::EachLane(lanes))
    clock.release(flags_[kSignalKeys | signal], site.thread(lane));
}

void RaceCheck::on_signal_seen(const core::Site& site, core::Mask lanes, std::uint64_t signal) {
  for (const unsigned lane : core::EachLane(lanes))
    clocks_[site.block.slot].acquire(flags_[kSignalKeys | signal], site.thread(lane));
}

void RaceCheck::on_grid_barrier() {
  stamps_.clear();
  for (BlockClock& clock : clocks_) clock.forget();
  for (auto& tickets : informed_) tickets.clear();
  flags_.clear();
}

void RaceCheck::on_cluster_start(const std::vector<core::BlockId>& blocks) {
  std::vector<std::uint32_t> first_threads;
  for (const core::BlockId block : blocks)
    first_threads.push_back(static_cast<std::uint32_t>(block.linear * threads_per_block_));
  for (const core::BlockId block : blocks) clocks_[block.slot].join_cluster(first_threads);
}

/// 0 when the table is full.
RaceCheck::UsageId RaceCheck::usage_id(core::LineId line, AccessKind kind, Manner manner) {
  const std::size_t key = usage_key(line, kind, manner);
  if (key >= usage_ids_.size()) usage_ids_.resize((key | 15) + 1);
  UsageId& id = usage_ids_[key];
  if (id == 0 && usages_.size() < 1U << Stamp::kUsageBits) {
    id = static_cast<UsageId>(usages_.size());
    usages_.push_back({line, kind, manner});
  }
  return id;
}

// Shared memory's cells are not cleared between blocks: another block's stamps just do not count.
inline bool RaceCheck::is_unordered(Stamp earlier, std::uint32_t thread, const BlockClock& clock,
                                    bool is_shared) {
  return earlier.usage != 0 && !clock.is_synchronised(earlier.moment(), thread) &&
         (!is_shared || clock.has(earlier.thread) || clock.is_in_cluster(earlier.thread));
}

inline bool RaceCheck::is_unordered(Stamp earlier, const Visit& visit) {
  return is_unordered(earlier, visit.thread, visit.clock, visit.is_shared);
}

// Atomics on one word take turns, so the thread that draws the last ticket may reset the counter.
bool RaceCheck::is_informed(const Visit& visit) const {
  const auto& informed = informed_[visit.access.site.block.slot];
  const auto ticket = informed.find(visit.key);
  return ticket != informed.end() && visit.clock.is_synchronised(ticket->second, visit.thread);
}

bool RaceCheck::is_excused(Stamp earlier, const Visit& visit) const {
  const Usage& first = usages_[earlier.usage];
  const Usage& second = usages_[visit.stamp.usage];
  const auto is_flag = [](const Usage& usage) {
    return usage.manner == Manner::Volatile || usage.manner == Manner::Synchronising;
  };
  if (is_flag(first) && is_flag(second)) {
    // `volatile` is how flags are written, but in shared memory and inside a warp it is far more
    // often the old stand-in for a barrier.
    return first.manner != second.manner || first.manner == Manner::Synchronising ||
           (!visit.is_shared && visit.clock.distance(earlier.thread, visit.thread) > 1);
  }
  if (first.kind == AccessKind::Atomic && is_informed(visit)) return true;
  if (first.manner != Manner::Agreeing || second.kind != AccessKind::Read) return false;
  // A thread that stored the agreed value itself reads the same whoever comes last.
  const auto& agreeing = agreeing_lanes_[visit.access.site.block.slot];
  const auto lanes = agreeing.find(warp_and_line(visit.access.site.warp, first.line));
  return lanes != agreeing.end() && (lanes->second & core::lane_bit(visit.lane)) != 0;
}

void RaceCheck::consider(Stamp earlier, const Visit& visit) {
  const std::pair<UsageId, UsageId> key(earlier.usage + 0U, visit.stamp.usage + 0U);
  if (is_excused(earlier, visit) || races_.count(key) != 0 ||
      visit.clock.was_published_to(earlier.moment(), visit.thread)) {
    return;
  }
  Race& race = races_[key];
  race.threads = {earlier.thread, visit.stamp.thread};
  race.region = *visit.access.region;
  race.element = (*visit.access.offsets)[visit.lane] / visit.access.bytes;
  race.element_bytes = visit.access.bytes;
  race.lanes_in_order = count_lanes_in_order(visit.access);
}

void RaceCheck::consider_repeat(Stamp earlier, const Visit& visit) {
  if (visit.is_shared || repeats_.size() > kFewValues) return;
  // Threads that have just worked out a value together may all store it.
  if (visit.clock.has(earlier.thread) && visit.clock.time() != 0 &&
      ++repeats_since_meeting_[{visit.stamp.thread, visit.clock.time()}] <= kFewValues) {
    return;
  }
  const core::Access& access = visit.access;
  repeats_.try_emplace(visit.key, Race{{Usage{}, Usage{access.site.line}},
                                       {earlier.thread, visit.stamp.thread},
                                       *access.region,
                                       (*access.offsets)[visit.lane] / access.bytes});
}

void RaceCheck::add_repeated_store(Parallelism& work) const {
  if (repeats_.size() <= kFewValues) return;
  const Race& first = repeats_.begin()->second;
  const auto name = [&](std::uint32_t thread) {
    return context_.thread_name(thread / threads_per_block_, thread % threads_per_block_);
  };
  work.repeated_store = text(capitalised(name(first.threads[0])), " and ", name(first.threads[1]),
                             " both stored element ", first.element);
  work.repeated_at = context_.locate(first.usages[1].line);
}

inline void RaceCheck::check_write(Cell& cell, Visit& visit) {
  Stamp stamp = visit.stamp;
  const bool is_contested = is_unordered(cell.write, visit);
  const bool agrees = is_contested && (visit.access.unchanged & core::lane_bit(visit.lane)) != 0;
  const bool was_agreed = agrees && usages_[cell.write.usage].manner == Manner::Agreeing;
  if (is_contested && !agrees) consider(cell.write, visit);
  for (const Stamp use : cell.shared_uses) {
    if (!was_agreed && is_unordered(use, visit)) consider(use, visit);
  }
  if (agrees) consider_repeat(cell.write, visit);
  // Many threads may set `found = 1`: CUDA promises that one of the stores wins.
  if (agrees && usages_[stamp.usage].manner == Manner::Plain) {
    const core::Site& site = visit.access.site;
    stamp.usage = usage_id(site.line, AccessKind::Write, Manner::Agreeing);
    agreeing_lanes_[site.block.slot][warp_and_line(site.warp, site.line)] |= visit.access.lanes;
  }
  cell = {stamp, {}};
}

inline void RaceCheck::check_shared_use(Cell& cell, const Visit& visit) {
  if (is_unordered(cell.write, visit)) consider(cell.write, visit);
  const AccessKind kind = visit.access.kind;
  Stamp* place = nullptr;
  for (Stamp& use : cell.shared_uses) {
    const bool is_concurrent = is_unordered(use, visit);
    if (use.usage != 0 && usages_[use.usage].kind != kind) {
      if (is_concurrent) consider(use, visit);
      if (kind == AccessKind::Atomic && use.thread == visit.stamp.thread &&
          visit.access.is_instruction &&
          visit.access.op->operation->algebra != core::Algebra::Sum) {
        usages_[use.usage].is_peek = true;
      }
    } else if (!is_concurrent && place == nullptr) {
      place = &use;
    }
  }
  if (place == nullptr) {
    // Keep the pair that is furthest apart: it is the likeliest to outlive a later barrier.
    const auto [first, second] = cell.shared_uses;
    const bool adds_nothing = usages_[second.usage].kind == kind &&
                              usages_[first.usage].kind == kind &&
                              visit.clock.distance(first.thread, visit.thread) <=
                                  visit.clock.distance(second.thread, visit.thread);
    if (adds_nothing) return;
    const bool second_is_unique =
        usages_[second.usage].kind != kind && usages_[first.usage].kind == kind;
    place = &cell.shared_uses[second_is_unique ? 0 : 1];
  }
  *place = visit.stamp;
}

void RaceCheck::exchange_flags(const Visit& visit, std::uint64_t key) {
  const core::Access& access = visit.access;
  // An atomic whose result goes unused tells its thread nothing.
  const bool learns = access.kind == AccessKind::Read || access.op->result_is_relied_on;
  if (learns && !flags_.empty()) {
    if (const auto flag = flags_.find(key); flag != flags_.end()) {
      access.op->acquires_late
          ? visit.clock.glimpse(flag->second, visit.thread)
          : visit.clock.acquire(flag->second, visit.thread, access.op->acquires_in_block);
    }
  }
  const bool is_idle =
      access.kind == AccessKind::Atomic && (access.unchanged & core::lane_bit(visit.lane)) != 0;
  if (access.kind != AccessKind::Read && !is_idle && visit.clock.has_fenced(visit.thread)) {
    visit.clock.release(flags_[key], visit.thread);
  }
}

void RaceCheck::check_cells(Visit& visit) {
  using Table = StampTable;
  const core::Access& access = visit.access;
  Table::Page& page = stamps_.page_for(visit.key, access.bytes);
  page.has_atomics = page.has_atomics || access.kind == AccessKind::Atomic;
  const auto start = static_cast<unsigned>(visit.key % Table::kPageBytes);
  const unsigned end = std::min<unsigned>(start + access.bytes, Table::kPageBytes);
  for (unsigned i = start >> page.cell_shift; i < end >> page.cell_shift; ++i) {
    Cell cell{page.get(Table::kWrite, i),
              {page.get(Table::kFirstUse, i), page.get(Table::kSecondUse, i)}};
    access.kind == AccessKind::Write ? check_write(cell, visit) : check_shared_use(cell, visit);
    stamps_.set(page, Table::kWrite, i, cell.write);
    stamps_.set(page, Table::kFirstUse, i, cell.shared_uses[0]);
    stamps_.set(page, Table::kSecondUse, i, cell.shared_uses[1]);
  }
}

/// Does what check_cells would for plain accesses of one cell each that conflict with nothing,
/// which is nearly all. It stops at the first lane that is not such, and returns the lanes left.
template <bool kWrites>
core::Mask RaceCheck::stamp_harmless(const Visit& visit, std::uint64_t base, UsageId usage) {
  using Table = StampTable;
  const core::Access& access = visit.access;
  const BlockClock::View view(visit.clock, access.site.warp);
  const Moment start = visit.clock.now(access.site.thread(0));
  const std::uint64_t* const offsets = access.offsets->data();
  const auto stamp_of = [start, usage](unsigned lane) {
    return Stamp{start.thread + lane, start.time, usage};
  };
  // The distance to a stamp that is_unordered, or else 0.
  const auto gap_to = [&](Stamp earlier, unsigned lane) __attribute__((always_inline)) {
    const int gap = earlier.usage == 0 ? 0 : view.gap(earlier.moment(), lane);
    return gap == 3 && visit.is_shared && !visit.clock.is_in_cluster(earlier.thread) ? 0 : gap;
  };
  core::Mask left = access.lanes;
  while (left != 0) {
    const std::uint64_t key = base + offsets[core::first_lane(left)];
    Table::Page& page = stamps_.page_for(key, access.bytes);
    const unsigned shift = page.cell_shift;
    if (page.has_atomics || access.bytes != 1U << shift) return left;
    const unsigned first_cell = key % Table::kPageBytes >> shift;
    Stamp* const own = stamps_.edit(page, kWrites ? Table::kWrite : Table::kFirstUse);
    if (access.is_in_a_row && left == core::kAllLanes &&
        page.are_blank<core::kWarpSize>(first_cell)) {
      for (unsigned lane = 0; lane < core::kWarpSize; ++lane)
        (own + first_cell)[lane] = stamp_of(lane);
      return 0;
    }
    const Stamp* const writes = page.read(Table::kWrite);
    const Stamp* const firsts = page.read(Table::kFirstUse);
    const Stamp* seconds = page.read(Table::kSecondUse);
    const std::uint64_t page_start = key - key % Table::kPageBytes - base;
    if (!kWrites && visit.is_shared)
      left &= ~lanes_that_add_nothing(view, page, offsets, page_start, left);
    while (left != 0) {
      const unsigned lane = core::first_lane(left);
      const std::uint64_t byte = offsets[lane] - page_start;
      if (byte >= Table::kPageBytes) break;
      const unsigned cell = byte >> shift;
      const Stamp write = writes[cell];
      if (gap_to(write, lane) != 0) return left;
      const Stamp first = firsts[cell];
      const Stamp second = seconds[cell];
      const int first_gap = gap_to(first, lane);
      if constexpr (kWrites) {
        if (first_gap != 0 || gap_to(second, lane) != 0) return left;
        own[cell] = stamp_of(lane);
        stamps_.set(page, Table::kFirstUse, cell, {});
        stamps_.set(page, Table::kSecondUse, cell, {});
      } else if (first_gap == 0) {
        own[cell] = stamp_of(lane);
      } else if (const int second_gap = gap_to(second, lane); first_gap > second_gap) {
        stamps_.set(page, Table::kSecondUse, cell, stamp_of(lane));
        seconds = page.read(Table::kSecondUse);
      } else if (view.is_alike_after(write.moment(), lane) &&
                 (first_gap > 1 || (view.is_alike_after(first.moment(), lane) &&
                                    view.is_alike_after(second.moment(), lane)))) {
        // Lanes often share a word, and the later ones would change nothing either.
        const auto is_same = [&](unsigned other) {
          return other < core::kWarpSize && (left & core::lane_bit(other)) != 0 &&
                 offsets[other] == offsets[lane];
        };
        for (unsigned next = lane + 1; is_same(next); ++next) left &= ~core::lane_bit(next);
        if (is_same(lane + core::kWarpSize / 2))
          left &= ~core::lane_bit(lane + core::kWarpSize / 2);
      }
      left &= ~core::lane_bit(lane);
    }
  }
  return 0;
}

// A block of one thread mostly has memory to itself, and then there is nothing to compare.
void RaceCheck::on_packed_access(const core::Access& access,
                                 const core::PerLane<core::BlockId>& blocks) {
  using Table = StampTable;
  if (!access.region->is_global()) return;
  const core::Op& op = *access.op;
  const bool is_plain = !op.is_volatile && !op.is_relaxed && !op.is_non_coherent;
  const UsageId usage = is_plain ? usage_id(access.site.line, access.kind, Manner::Plain) : 0;
  const Table::Column column = access.kind == AccessKind::Write ? Table::kWrite : Table::kFirstUse;
  const std::uint64_t base = access.region->address;
  const std::uint64_t* const offsets = access.offsets->data();
  const std::uint32_t bytes = access.bytes;
  core::Access rest = access;
  while (usage != 0 && rest.lanes != 0) {
    core::Mask left = rest.lanes;
    unsigned lane = core::first_lane(left);
    const std::uint64_t key = base + offsets[lane];
    Table::Page& page = stamps_.page_for(key, bytes);
    const unsigned shift = page.cell_shift;
    const std::uint64_t page_start = key - key % Table::kPageBytes - base;
    if (bytes != 1U << shift) break;
    Stamp* const own = stamps_.edit(page, column);
    for (; left != 0; left &= left - 1) {
      lane = core::first_lane(left);
      const std::uint64_t byte = offsets[lane] - page_start;
      if (byte >= Table::kPageBytes || !page.are_blank<1>(byte >> shift)) break;
      // Such a block never synchronises, so its clock stays at 0.
      own[byte >> shift] = {static_cast<std::uint32_t>(blocks[lane].linear), 0, usage};
    }
    if (std::exchange(rest.lanes, left) == left) break;
  }
  Observer::on_packed_access(rest, blocks);
}

void RaceCheck::on_access(const core::Access& access) {
  const core::Region& region = *access.region;
  const bool is_shared = region.kind == core::Region::Kind::Shared;
  BlockClock& clock = clocks_[access.site.block.slot];
  if (!is_shared && !region.is_global()) return;

  Manner manner = access.op->is_volatile ? Manner::Volatile : Manner::Plain;
  const bool raises_flag = manner == Manner::Volatile && access.kind == AccessKind::Write &&
                           clock.has_fenced(access.site.thread(core::first_lane(access.lanes)));
  if (access.kind == AccessKind::Atomic || access.op->is_relaxed || raises_flag) {
    manner = Manner::Synchronising;
  }
  const bool informs = access.kind == AccessKind::Atomic && access.op->result_is_relied_on;
  has_exchanges_ = has_exchanges_ || informs;
  has_ordered_flags_ = has_ordered_flags_ || (access.op->is_relaxed && !is_shared);
  const UsageId usage = usage_id(access.site.line, access.kind, manner);
  if (usage == 0 || clock.time() >> Stamp::kTimeBits != 0) {
    has_missed_accesses_ = true;
    return;
  }

  const std::uint64_t base =
      is_shared
          ? kSharedKeys | std::uint64_t{region.owner_slot.value_or(access.site.block.slot)} << 32 |
                region.bank_offset
          : region.address;
  Visit visit{access, clock, is_shared, 0, 0, 0, {}};
  const core::Mask doubtful = manner != Manner::Plain ? access.lanes
                              : access.kind == AccessKind::Write
                                  ? stamp_harmless<true>(visit, base, usage)
                                  : stamp_harmless<false>(visit, base, usage);
  for (const unsigned lane : core::EachLane(doubtful)) {
    visit.lane = lane;
    visit.thread = access.site.thread(lane);
    const Moment now = clock.now(visit.thread);
    visit.stamp = {now.thread, now.time, usage};
    const std::uint64_t key = visit.key = base + (*access.offsets)[lane];
    if (informs) informed_[access.site.block.slot][key] = now;
    if (manner != Manner::Plain) exchange_flags(visit, key);
    check_cells(visit);
  }
  if (access.op->is_non_coherent && !is_shared) check_for_stale_reads(access, usage);
}

// Neither a barrier nor a fence brings the read-only cache up to date, so order is no excuse.
void RaceCheck::check_for_stale_reads(const core::Access& access, UsageId usage) {
  using Table = StampTable;
  for (const unsigned lane : core::EachLane(access.lanes)) {
    const std::uint64_t offset = (*access.offsets)[lane];
    const std::uint64_t key = access.region->address + offset;
    const Table::Page& page = stamps_.page_for(key, access.bytes);
    const auto first = static_cast<unsigned>(key % Table::kPageBytes >> page.cell_shift);
    for (unsigned cell = first; cell < first + (access.bytes >> page.cell_shift); ++cell) {
      for (const Table::Column column : {Table::kWrite, Table::kFirstUse, Table::kSecondUse}) {
        const Stamp earlier = page.get(column, cell);
        if (usages_[earlier.usage].kind == AccessKind::Read) continue;
        const auto [entry, is_new] = races_.try_emplace({earlier.usage + 0U, usage});
        if (!is_new) continue;
        Race& race = entry->second;
        race.threads = {earlier.thread,
                        clocks_[access.site.block.slot].now(access.site.thread(lane)).thread};
        race.region = *access.region;
        race.element = offset / access.bytes;
        race.element_bytes = access.bytes;
        race.is_stale_read = true;
      }
    }
  }
}

bool RaceCheck::conflicts_with(const RaceCheck& other) const {
  return stamps_.conflicts_with(other.stamps_, kSharedKeys);
}

void RaceCheck::add_findings(Verdict& verdict) const {
  for (auto [key, race] : races_) {
    const Usage& first = usages_[key.first];
    const Usage& second = usages_[key.second];
    if ((first.is_peek && second.kind == AccessKind::Atomic) ||
        (second.is_peek && first.kind == AccessKind::Atomic)) {
      continue;
    }
    race.usages = {first, second};
    const core::LineId written = (second.kind == AccessKind::Write ? second : first).line;
    const auto collides = [&](const auto& other) {
      const Usage& a = usages_[other.first.first];
      const Usage& b = usages_[other.first.second];
      return a.line == written && b.line == written && a.kind == AccessKind::Write &&
             b.kind == a.kind;
    };
    race.has_two_writers = std::any_of(races_.begin(), races_.end(), collides) ||
                           usage_ids_[usage_key(written, AccessKind::Write, Manner::Agreeing)] != 0;
    race.is_update = first.line == second.line && first.kind != second.kind && race.has_two_writers;
    const bool could_be_handed_over =
        first.kind != AccessKind::Atomic && second.kind != AccessKind::Atomic &&
        race.threads[0] / threads_per_block_ != race.threads[1] / threads_per_block_;
    race.follows_flag = has_exchanges_ && could_be_handed_over;
    race.follows_ordered_flag =
        has_ordered_flags_ && could_be_handed_over && race.region.is_global();
    using Role = Witness::Role;
    const std::array roles{Role::Earlier, race.is_stale_read ? Role::Stale : Role::Later};
    for (std::size_t i = 0; i < roles.size(); ++i) {
      verdict.witnesses.push_back(
          {verdict.findings.size(), roles[i], race.threads[i] / threads_per_block_,
           race.threads[i] % threads_per_block_, race.usages[i].line, race.usages[i].kind,
           race.region.address + race.element * race.element_bytes, race.element_bytes});
    }
    verdict.findings.push_back(explain_race(race, context_));
  }
}

}  // namespace wbw::checks
