#include "checks/counters.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cost/kernel_cost.hpp"

namespace wbw::checks {
namespace {

using core::AccessKind;
using core::Code;
using core::EachLane;
using core::Mask;

constexpr std::uint64_t kSectorBytes = 32;
constexpr unsigned kBanks = 32;
constexpr unsigned kBankBytes = 4;

std::uint64_t count_sectors(const core::Access& access) {
  core::PerLane<std::uint64_t> sectors;
  std::size_t count = 0;
  bool is_ascending = true;
  for (const unsigned lane : EachLane(access.lanes)) {
    const std::uint64_t sector = (access.region->address + (*access.offsets)[lane]) / kSectorBytes;
    if (count != 0 && sector == sectors[count - 1]) continue;
    is_ascending = is_ascending && (count == 0 || sector > sectors[count - 1]);
    sectors[count++] = sector;
  }
  if (is_ascending) return count;
  std::sort(sectors.begin(), sectors.begin() + count);
  return std::unique(sectors.begin(), sectors.begin() + count) - sectors.begin();
}

/// The most different words that these lanes ask of any one bank.
unsigned deepest_bank(const core::Access& access, Mask lanes) {
  std::array<core::PerLane<std::uint32_t>, kBanks> words;
  std::array<std::uint8_t, kBanks> depths{};
  unsigned deepest = 0;
  for (const unsigned lane : EachLane(lanes)) {
    const auto word = static_cast<std::uint32_t>(
        (access.region->bank_offset + (*access.offsets)[lane]) / kBankBytes);
    std::uint32_t* const asked = words[word % kBanks].data();
    std::uint8_t& depth = depths[word % kBanks];
    if (std::find(asked, asked + depth, word) == asked + depth) asked[depth++] = word;
    deepest = std::max<unsigned>(deepest, depth);
  }
  return deepest;
}

bool lanes_pair_up(const core::Access& access, unsigned distance) {
  for (const unsigned lane : EachLane(access.lanes)) {
    const unsigned partner = lane ^ distance;
    if ((access.lanes & core::lane_bit(partner)) != 0 &&
        (*access.offsets)[partner] != (*access.offsets)[lane]) {
      return false;
    }
  }
  return true;
}

struct Wavefronts {
  std::uint64_t total = 0;
  std::uint64_t conflicts = 0;
};

// A wavefront carries 128 bytes, so wide accesses take a half or a quarter of the warp at a time.
// Loads take twice as many lanes when neighbouring lanes ask for the same address.
Wavefronts count_wavefronts(const core::Access& access) {
  unsigned width = kBanks * kBankBytes / std::max(access.bytes, kBankBytes);
  if (width < core::kWarpSize && access.kind == AccessKind::Read &&
      (lanes_pair_up(access, 1) || lanes_pair_up(access, 2))) {
    width *= 2;
  }
  Wavefronts count;
  for (unsigned first = 0; first < core::kWarpSize; first += width) {
    const Mask lanes = access.lanes & (core::kAllLanes >> (core::kWarpSize - width) << first);
    if (lanes == 0) continue;
    const unsigned depth = deepest_bank(access, lanes);
    count.total += depth;
    count.conflicts += depth - 1;
  }
  return count;
}

// Every special register is read by a `mov`, so its name says more than the opcode.
std::string asm_counter(const core::Op& op) {
  return "asm." + (op.special != nullptr ? std::string(op.special->name) : op.source->opcode());
}

}  // namespace

unsigned shared_wavefronts(const core::Access& access) {
  return static_cast<unsigned>(count_wavefronts(access).total);
}

CounterCheck::Counts& CounterCheck::counts_at(core::LineId line) {
  if (line >= lines_.size()) lines_.resize(line + 1);
  return lines_[line];
}

void CounterCheck::on_block_start(core::BlockId block) {
  if (block.slot >= pipelines_.size()) pipelines_.resize(block.slot + 1);
  if (!pipelines_[block.slot].copies.empty()) pipelines_[block.slot].copies.clear();
}

// Each piece of a copy is announced as a write twice: when it starts, and when it is waited for.
void CounterCheck::follow_copies(const core::Access& access) {
  Pipeline& pipeline = pipelines_.at(access.region->owner_slot.value_or(access.site.block.slot));
  if (access.kind == AccessKind::Read) ++pipeline.reads;
  const bool is_copy = access.op->code == Code::AsyncCopy || access.op->code == Code::BulkCopy;
  if (!is_copy || access.kind != AccessKind::Write) return;
  for (const unsigned lane : EachLane(access.lanes)) {
    const auto [copy, starts] =
        pipeline.copies.try_emplace(access.region->data + (*access.offsets)[lane], pipeline.reads);
    if (starts) continue;
    if (copy->second != pipeline.reads)
      counts_at(access.site.line).overlapped_copy_bytes += access.bytes;
    pipeline.copies.erase(copy);
  }
}

void CounterCheck::on_access(const core::Access& access) {
  Counts& counts = counts_at(access.site.line);
  const core::Region& region = *access.region;
  const bool is_shared = region.kind == core::Region::Kind::Shared;
  const bool reads = access.kind == AccessKind::Read;
  const std::uint64_t requests = access.starts_request ? 1 : 0;
  const std::uint64_t lanes = core::count_lanes(access.lanes);
  if (region.kind == core::Region::Kind::Device && region.device != context_.shape.device)
    counts.peer_bytes += lanes * access.bytes;
  if (is_shared && !access.op->is_barrier_word) follow_copies(access);
  if (!access.is_instruction || access.op->is_barrier_word) {
    if (region.is_global())
      (reads ? counts.global_load_bytes : counts.global_store_bytes) += lanes * access.bytes;
    return;
  }
  if (region.owner_slot) counts.remote_shared_requests += requests;
  if (access.kind == AccessKind::Atomic) {
    counts.atomics += lanes;
    (is_shared ? counts.shared_atomic_requests : counts.global_atomic_requests) += requests;
  } else if (region.is_global()) {
    (reads ? counts.global_load_requests : counts.global_store_requests) += requests;
    (reads ? counts.global_load_sectors : counts.global_store_sectors) += count_sectors(access);
    (reads ? counts.global_load_bytes : counts.global_store_bytes) += lanes * access.bytes;
  } else if (is_shared) {
    const Wavefronts wavefronts = count_wavefronts(access);
    (reads ? counts.shared_load_requests : counts.shared_store_requests) += requests;
    (reads ? counts.shared_load_wavefronts : counts.shared_store_wavefronts) += wavefronts.total;
    (reads ? counts.shared_load_bank_conflicts : counts.shared_store_bank_conflicts) +=
        wavefronts.conflicts;
  } else if (region.kind == core::Region::Kind::Constant) {
    counts.constant_load_requests += requests;
  } else if (region.kind == core::Region::Kind::Local) {
    const auto [known, is_new] = is_local_traffic_.try_emplace(access.op);
    if (is_new) known->second = context_.shape.kernel->cost->is_local_traffic(*access.op);
    if (known->second)
      (reads ? counts.local_load_requests : counts.local_store_requests) += requests;
  }
}

void CounterCheck::on_barrier(const core::Site& site) { ++counts_at(site.line).barriers; }

void CounterCheck::on_async_copy(const core::Site& site, std::uint64_t bytes) {
  ++counts_at(site.line).async_copies;
  counts_at(site.line).async_copy_bytes += bytes;
}

void CounterCheck::on_tallies(const core::Routine& routine,
                              const std::vector<core::Tally>& tallies) {
  std::vector<core::Tally>& sums = tallies_[&routine];
  sums.resize(tallies.size());
  for (std::size_t at = 0; at < tallies.size(); ++at) {
    sums[at].warps += tallies[at].warps;
    sums[at].lanes += tallies[at].lanes;
    sums[at].divergences += tallies[at].divergences;
  }
}

void CounterCheck::count_instructions(const core::Routine& routine,
                                      const std::vector<core::Tally>& tallies) {
  cost::KernelCost& cost = *context_.shape.kernel->cost;
  const std::vector<double>& shares = cost.shares(routine);
  const auto part = [](std::uint64_t count, double share) {
    return static_cast<std::uint64_t>(std::ceil(static_cast<double>(count) * share));
  };
  core::Tally tally;
  for (std::size_t at = routine.ops.size(); at-- > 0;) {
    if (routine.instructions[at].block_length != 0) tally = tallies[at];
    const core::Op& op = routine.ops[at];
    if (tally.warps == 0 || !op.is_work()) continue;
    Counts& counts = counts_at(op.line);
    const std::uint64_t divergences = op.code == Code::Branch ? tally.divergences : 0;
    const std::uint64_t warps = std::max(part(tally.warps, shares[at]), divergences);
    counts.instructions += warps;
    counts.thread_instructions += static_cast<std::uint64_t>(
        __extension__ static_cast<unsigned __int128>(tally.lanes) * warps / tally.warps);
    counts.unoptimised_instructions += tally.warps;
    counts.unoptimised_thread_instructions += tally.lanes;
    counts.local_load_requests += part(warps, cost.spilled_share());
    if (!op.results.empty()) counts.local_store_requests += part(warps, cost.spilled_share());
    if (op.is_users_asm) asm_counts_[op.line][asm_counter(op)] += tally.lanes;
    if (op.is_float_arithmetic) counts.float_instructions += tally.lanes;
    if (op.code == Code::WarpOperation) counts.warp_operations += tally.warps;
    if (op.code == Code::Product || op.code == Code::WarpgroupProduct) {
      counts.matrix_instructions += tally.warps;
      counts.matrix_multiply_adds +=
          tally.warps * op.matrix.d.rows * op.matrix.d.columns * op.matrix.a.columns;
    }
    if (op.code == Code::Texture) counts.texture_requests += tally.warps;
    if (op.code == Code::Branch) counts.branches += warps;
    counts.divergent_branches += divergences;
  }
}

void CounterCheck::add(const CounterCheck& other) {
  for (core::LineId line = 0; line < other.lines_.size(); ++line) {
#define WBW_ADD(name) counts_at(line).name += other.lines_[line].name;
    WBW_COUNTERS(WBW_ADD)
#undef WBW_ADD
  }
  for (const auto& [routine, tallies] : other.tallies_) on_tallies(*routine, tallies);
}

Launch CounterCheck::result() {
  for (const auto& [routine, tallies] : std::exchange(tallies_, {}))
    count_instructions(*routine, tallies);
  const core::LaunchShape& shape = context_.shape;
  Launch launch{shape.kernel->name, shape.grid, shape.block, shape.dynamic_shared_bytes,
                shape.device,       {},         {}};
  launch.registers = shape.kernel->cost->registers();
  launch.local_bytes = shape.kernel->cost->local_bytes();
  const auto add = [](Counters& to, const Counts& counts, bool with_zeros = false) {
#define WBW_ADD(name) \
  if (with_zeros || counts.name != 0) to[#name] += counts.name;
    WBW_COUNTERS(WBW_ADD)
#undef WBW_ADD
  };
  add(launch.counters, {}, true);
  const Counts none;
  for (core::LineId line = 0; line < lines_.size(); ++line) {
    if (std::memcmp(&lines_[line], &none, sizeof none) == 0) continue;
    add(launch.counters, lines_[line]);
    if (line == core::kCallersLine) continue;
    for (const auto& [name, count] : asm_counts_[line]) launch.counters[name] += count;
    launch.lines.push_back({context_.locate(line), asm_counts_[line]});
    add(launch.lines.back().counters, lines_[line]);
  }
  std::sort(launch.lines.begin(), launch.lines.end(),
            [](const LineCounters& a, const LineCounters& b) {
              return std::tie(a.where.file, a.where.line) < std::tie(b.where.file, b.where.line);
            });
  return launch;
}

}  // namespace wbw::checks
