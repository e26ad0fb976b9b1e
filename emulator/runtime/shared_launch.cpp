// Shares a launch's blocks among the processor's cores, without changing any result.
//
// Each core checks its own blocks. If none finds anything, and no byte that one wrote was used by
// another, then the order of the blocks cannot have mattered. Otherwise memory is put back, and the
// launch runs on one core as if nothing had happened.
#include <algorithm>
#include <deque>
#include <thread>

#include "core/journal.hpp"
#include "runtime/launch.hpp"

namespace wbw::runtime {
namespace {

constexpr std::uint64_t kFewestThreads = 4096;
constexpr std::uint64_t kMostCores = 16;

unsigned cores_for(const core::LaunchShape& shape) {
  const std::uint64_t blocks = core::volume(shape.grid);
  const std::vector<core::Op>& ops = shape.kernel->routine->ops;
  // The race check numbers threads in 32 bits.
  if (shape.is_cooperative || core::volume(shape.cluster) > 1 || blocks >> 22 != 0 ||
      blocks * core::volume(shape.block) < kFewestThreads ||
      !std::all_of(ops.begin(), ops.end(), [](auto& op) { return op.has(core::kShareable); })) {
    return 1;
  }
  return static_cast<unsigned>(std::min({blocks, kMostCores, std::uint64_t{os::usable_cores()}}));
}

struct Worker : core::Observer {
  Worker(const Session& s, const checks::LaunchContext& context, std::atomic<bool>& cancelled)
      : footprint(s.streams_may_race()),
        own{context, footprint, writers},
        is_cancelled(cancelled) {}

  void on_packed_access(const core::Access& /*access*/,
                        const core::PerLane<core::BlockId>& /*blocks*/) override {}
  void on_fault(const core::Fault& /*fault*/) override { is_cancelled = true; }

  void run(core::Execution execution, core::Share share, const Records& records) try {
    execution.share = share;
    execution.observers = own.observers(records);
    execution.observers.push_back(this);
    core::execute(execution);
    if (!own.races.has_found_nothing() || own.pitch.has_seen_padding_used()) is_cancelled = true;
  } catch (const std::bad_alloc&) {
    is_cancelled = true;
  }

  checks::Footprint footprint;
  checks::WriterLog writers;
  LaunchChecks own;
  std::atomic<bool>& is_cancelled;
};

}  // namespace

bool run_on_several_cores(Session& s, const core::Execution& execution, LaunchChecks& whole) {
  const unsigned cores = cores_for(execution.shape);
  auto& unshared = s.devices[execution.shape.device].kernels_for_one_core;
  if (cores < 2 || unshared.count(execution.shape.kernel) != 0) return false;

  core::Journal journal;
  std::atomic<bool> is_cancelled = false;
  std::deque<Worker> workers;
  for (unsigned i = 0; i < cores; ++i) workers.emplace_back(s, whole.context, is_cancelled);
  const auto work = [&](unsigned i) {
    workers[i].run(execution, {i, cores, &journal, &is_cancelled}, s.records);
  };
  std::vector<std::thread> threads;
  try {
    for (unsigned i = 1; i < cores; ++i) threads.emplace_back(work, i);
  } catch (const std::system_error&) {
    is_cancelled = true;
  }
  work(0);
  for (std::thread& thread : threads) thread.join();

  for (unsigned a = 0; a < cores; ++a) {
    for (unsigned b = 0; b < a && !is_cancelled; ++b)
      is_cancelled = workers[a].own.races.conflicts_with(workers[b].own.races);
  }
  if (is_cancelled) {
    journal.undo();
    unshared.insert(execution.shape.kernel);
    return false;
  }
  for (Worker& worker : workers) {
    whole.work.add(worker.own.work);
    whole.counters.add(worker.own.counters);
    whole.footprint.add(worker.footprint);
    if (!s.records.prints) whole.writers.add(worker.writers);
  }
  return true;
}

}  // namespace wbw::runtime
