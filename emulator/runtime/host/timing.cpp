// Programs that time themselves.
#include <atomic>
#include <cstdio>
#include <utility>

#include "common/text.hpp"
#include "os/clocks.hpp"
#include "runtime/host/causes.hpp"

namespace wbw::runtime {
namespace {

std::atomic<bool> has_read_clock = false;
/// Other threads may read a clock while a kernel runs, and must not wait for the lock.
thread_local bool is_timing_work = false;

bool has_waited_for(const Session& s, const Timing::Launched& launch) {
  return s.queue.host.time_of(launch.stream) >= launch.time;
}

void on_clock_reading() {
  has_read_clock = true;
  if (!is_timing_work) return;
  const LockedSession s;
  Timing& timing = s->timing;
  say_that_times_are_not_a_gpus(*s);
  const bool is_polling = contains(s->current_call, "Query");
  // A program that waits and then reads again knows what it has measured.
  if (timing.unfinished && (is_polling || has_waited_for(*s, *timing.unfinished))) {
    if (!is_polling && !contains(s->current_call, "Synchronize")) report_early_reading(*s);
    timing.unfinished.reset();
  }
  const std::optional<Timing::Launched> latest = std::exchange(timing.latest, {});
  if (latest && !timing.unfinished && !is_polling && !has_waited_for(*s, *latest)) {
    timing.unfinished = latest;
    timing.unfinished->reading = HostPlace::here();
  }
  is_timing_work = timing.unfinished.has_value();
}

}  // namespace

void watch_host_clocks() { os::listen_for_clock(on_clock_reading); }

// A test's framework reads clocks of its own.
void note_timed_work(Session& s, StreamId stream, const std::string* kernel) {
  if (!has_read_clock || !s.records.prints) return;
  is_timing_work = true;
  if (kernel != nullptr)
    s.timing.latest = {*kernel, stream, s.queue.streams[stream].clock.time_of(stream)};
}

void say_that_times_are_not_a_gpus(Session& s) {
  if (!s.records.prints || std::exchange(s.timing.has_been_told, true)) return;
  std::fflush(stdout);
  std::fputs(
      "note: this program times itself, but it runs on the emulator. The times are not a GPU's,\n"
      "  and do not show which of two kernels would be faster on one.\n"
      "  ./course run --estimate gives an estimate of that.\n",
      stderr);
}

void report_early_reading(Session& s) {
  const std::optional<Timing::Launched> launch = std::exchange(s.timing.unfinished, {});
  if (!launch) return;
  // The C++ library reads the clock for a wait that has a time limit.
  const std::vector<SourceLocation> lines = launch->reading.lines();
  if (lines.empty() || contains(lines[0].file, "/c++/")) return;
  Finding finding = checks::warning(
      "missing-sync", "the clock is read while " + launch->kernel + " may still be running",
      {"A launch is asynchronous: it returns at once, and the host has not waited since. So this "
       "times the launch, and not the kernel.",
       "To time the kernel, call cudaDeviceSynchronize() before this line, or use events."});
  finding.topic = "event-timing";
  s.report(finding, launch->reading);
}

}  // namespace wbw::runtime
