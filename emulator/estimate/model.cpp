#include "estimate/model.hpp"

#include <algorithm>
#include <cmath>

#include "estimate/chain.hpp"

namespace wbw::estimate {
namespace {

constexpr std::size_t kCostliestLines = 3;

/// Something that the kernel cannot be faster than.
struct Limit {
  const char* name;
  const char* kind;
  double cycles = 0;
  bool is_of_card = false;  ///< More blocks would not help.
  std::map<core::LineId, double> by_line{};
};

Limit limit_of(const char* name, const char* kind, const Meter::Totals& totals,
               std::initializer_list<Part> parts, double share) {
  Limit limit{name, kind, 0, *parts.begin() >= kL2};
  for (const auto& [id, line] : totals.lines) {
    for (const Part part : parts) limit.by_line[id] += line.demand[part];
    limit.cycles += limit.by_line[id] * share;
  }
  return limit;
}

bool is_longer(const Limit& a, const Limit& b) { return a.cycles > b.cycles; }

/// `own` is the busiest multiprocessor's share of the work, and `even` an equal share.
std::vector<Limit> busy_parts(const Meter::Totals& totals, double own, double even) {
  const auto alone = [&](Part part) { return limit_of("", "", totals, {part}, 1).cycles; };
  // These three take turns on one path, which is named after its main user.
  Limit path = limit_of("L1 cache", "bandwidth", totals, {kShared, kSharedAtomics, kL1}, own);
  if (alone(kSharedAtomics) > std::max(alone(kShared), alone(kL1))) {
    path.name = "shared atomics";
    path.kind = "atomics";
  } else if (alone(kShared) > alone(kL1)) {
    path.name = path.kind = "shared memory";
  }
  Limit atomics = limit_of("global atomics", "atomics", totals, {kAtomics}, even);
  atomics.cycles = std::max(atomics.cycles, totals.queue);
  return {limit_of("instructions", "arithmetic", totals, {kIssue}, own),
          limit_of("logic and comparisons", "arithmetic", totals, {kLogic}, own),
          limit_of("double precision", "arithmetic", totals, {kDouble}, own),
          limit_of("special functions and conversions", "arithmetic", totals, {kSpecial}, own),
          limit_of("tensor cores", "arithmetic", totals, {kTensor}, own),
          limit_of("path to the L2 cache", "bandwidth", totals, {kPort}, own),
          limit_of("L2 cache", "bandwidth", totals, {kL2}, even),
          limit_of("device memory", "bandwidth", totals, {kMemory}, even),
          path,
          atomics};
}

std::vector<Estimate::Line> costliest_lines(const Limit& limit, const core::Program& program) {
  double all = 0;
  std::vector<Estimate::Line> lines;
  for (const auto& [id, cycles] : limit.by_line) all += cycles;
  for (const auto& [id, cycles] : limit.by_line) {
    if (id != core::kCallersLine && cycles > all / 20)
      lines.push_back({program.location(id), cycles / all});
  }
  std::stable_sort(lines.begin(), lines.end(), [](auto& a, auto& b) { return a.share > b.share; });
  lines.resize(std::min(lines.size(), kCostliestLines));
  return lines;
}

/// Operations in a cycle of one multiprocessor, in the unit that the kernel keeps busiest.
double peak_operations(const Speeds& s, const Meter::Totals& totals) {
  const auto busy = [&](Part part) { return limit_of("", "", totals, {part}, 1).cycles; };
  if (busy(kTensor) > 0)
    return std::max(2 * std::max(s.products, s.warpgroup_products),
                    totals.operations / busy(kTensor));
  return 2 * core::kWarpSize /
         (busy(kDouble) > busy(kIssue) / 2 ? s.double_precision : s.instruction);
}

}  // namespace

Model::Model(const runtime::Card& card, const core::Execution& execution, int resident_blocks)
    : card_(card),
      execution_(execution),
      resident_blocks_(std::max(resident_blocks, 1)),
      prices_(card.speeds, *execution.shape.kernel->cost),
      meter_(card, execution.shape, resident_blocks_, prices_) {}

Estimate Model::result() {
  const Speeds& s = card_.speeds;
  Meter::Totals totals = meter_.totals();
  Chain chain = follow(execution_, meter_.some_blocks(), s, prices_, totals);
  for (auto& [id, line] : totals.lines) {
    for (unsigned part = 0; part < kParts; ++part)
      line.demand[part] += line.loads[part] * chain.loads[id].share() +
                           line.integers[part] * chain.integers[id].share();
  }

  const auto blocks = static_cast<double>(core::volume(execution_.shape.grid));
  const double multiprocessors = card_.multiProcessorCount;
  const double turns = std::ceil(blocks / multiprocessors);
  const double waves = std::ceil(turns / resident_blocks_);
  std::vector<Limit> limits =
      busy_parts(totals, std::max(turns, totals.skew) / blocks, 1 / multiprocessors);
  const double busy = std::min_element(limits.begin(), limits.end(), is_longer)->cycles;
  const double waiting = std::max(waves, totals.skew) * chain.cycles_per_op * totals.ops / blocks +
                         (waves - 1) * s.block_latency;
  const double starting = (turns - 1) * s.block_start;
  const double cycles = std::max(
      starting, std::pow(std::pow(busy, s.overlap) + std::pow(waiting, s.overlap), 1 / s.overlap));
  limits.push_back({"waiting for results", "latency", waiting, false, chain.waits});
  limits.push_back({"starting blocks", "launch", starting});
  std::stable_sort(limits.begin(), limits.end(), is_longer);

  const double cycles_per_microsecond = card_.clockRate / 1e3;
  const double running = cycles / cycles_per_microsecond;
  Estimate estimate;
  estimate.card = card_.name;
  estimate.microseconds = s.launch_microseconds + running;
  estimate.queued_microseconds = std::max(s.call_microseconds, s.gap_microseconds + running);
  const Limit& worst = limits.front();
  estimate.limited_by = running < s.launch_microseconds                 ? "launch"
                        : blocks < multiprocessors && !worst.is_of_card ? "too few blocks"
                                                                        : worst.kind;
  for (const Limit& limit : limits) {
    if (limit.cycles > 0)
      estimate.limits.push_back({limit.name, limit.cycles / cycles_per_microsecond});
  }
  estimate.lines = costliest_lines(worst, *execution_.program);
  estimate.operations = totals.operations;
  estimate.bytes = totals.bytes;
  estimate.peak_gflops =
      peak_operations(s, totals) * multiprocessors * cycles_per_microsecond / 1e3;
  estimate.peak_gigabytes = peak_bandwidth(card_) * cycles_per_microsecond / 1e3;
  return estimate;
}

}  // namespace wbw::estimate
