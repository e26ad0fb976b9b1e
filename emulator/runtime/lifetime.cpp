// The start and the end of a program: its settings, its signals and its last findings.
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "common/process.hpp"
#include "report/report.hpp"
#include "runtime/host/causes.hpp"
#include "runtime/machine.hpp"
#include "runtime/memory.hpp"

namespace wbw::runtime {
namespace {

Session* current_session = nullptr;

std::uint64_t number_from_environment(const char* name, std::uint64_t otherwise) {
  constexpr std::size_t kMostDigits = 19;
  const std::string value = environment_variable(name, std::to_string(otherwise));
  if (value.find_first_not_of("0123456789") != std::string::npos || value.size() > kMostDigits)
    throw std::invalid_argument(text(name, " must be a whole number, not '", value, "'"));
  return std::stoull(value);
}

Session* session_from_environment() try {
  Settings settings;
  settings.machine = environment_variable("WBW_MACHINE", settings.machine);
  settings.seed = number_from_environment("WBW_SEED", settings.seed);
  settings.max_steps = number_from_environment("WBW_MAX_STEPS", settings.max_steps);
  const std::uint64_t megabytes = number_from_environment("WBW_MAX_MEGABYTES", 0);
  auto* made = new Session(settings);
  made->room.most_bytes = saturating_product(megabytes, 1'000'000);
  // The program may change its directory before the report is written.
  if (const std::string report = environment_variable("WBW_REPORT"); !report.empty())
    made->records.report_file = std::filesystem::path(made->records.root) / report;
  made->records.prints_profile = number_from_environment("WBW_PROFILE", 0) != 0;
  made->records.prints_estimates = number_from_environment("WBW_ESTIMATE", 0) != 0;
  made->records.samples = number_from_environment("WBW_SAMPLE", 0) != 0;
  made->records.estimates = made->records.prints_estimates || made->records.samples;
  made->memory.tracks_values = !made->records.samples;
  os::listen_for_exit([](int status, void* /*unused*/) {
    LockedSession()->has_given_up = status != 0 && checks::line_of(HostPlace::here()).line != 0;
  });
  return made;
} catch (const std::invalid_argument& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  std::_Exit(2);
}

bool on_fault(const os::Fault& fault) {
  const LockedSession s;
  if (!is_on_lockable_page(*s, fault)) end_with_crash(*s, fault);
  return open_locked_page(*s, fault);
}

[[gnu::constructor]] void begin_program() {
  watch_host_arrays();
  watch_host_clocks();
  os::catch_faults(on_fault, [] { lock_host_pages(*LockedSession()); });
}

// A library's destructors run after the program's own, which may still free device memory.
[[gnu::destructor]] void end_program() {
  const LockedSession s;
  unlock_host_pages(*s);
  const Records& records = s->records;
  if (!records.prints) return;
  std::cout.flush();
  add_last_findings(*s);
  records.write_report();
  records.write_totals();
  std::fflush(nullptr);
  if (records.prints_profile) {
    std::fputs(report::profile(records.launches, records.host_counters, records.root).c_str(),
               stderr);
  }
  if (records.prints_estimates)
    std::fputs(report::estimates(records.launches, records.root).c_str(), stderr);
  if (records.has_error) std::_Exit(1);
}

}  // namespace

std::recursive_mutex LockedSession::mutex;
std::atomic<int> LockedSession::holds;

void LockedSession::Holds::unlock() {
  count_ = holds.exchange(0);
  for (int i = 0; i < count_; ++i) mutex.unlock();
}

void LockedSession::Holds::lock() const {
  for (int i = 0; i < count_; ++i) mutex.lock();
  holds = count_;
}

Session& LockedSession::operator*() const {
  if (current_session == nullptr) current_session = session_from_environment();
  return *current_session;
}

void LockedSession::restart(const Settings& settings) const {
  // Checked first, so that a wrong name leaves the old session as it was.
  load_machine(settings.machine);
  Session*& s = current_session;
  if (s != nullptr && s->records.prints && s->settings.machine == settings.machine) {
    // What constructors did before main() stays, and their destructors come after the test.
    for (core::Allocation& allocation : s->allocations) allocation.is_no_leak = true;
    s->apply(settings);
  } else {
    if (s != nullptr) {
      unlock_host_pages(*s);
      for (const auto& [id, region] : s->memory.live()) guard_rest_of_page(*region, false);
    }
    delete s;
    s = new Session(settings);
  }
  s->records.prints = false;
  // No variable of the environment may change a grade.
  s->records.estimates = s->records.samples = false;
  s->memory.tracks_values = true;
}

void add_last_findings(Session& s) {
  unlock_host_pages(s);
  s.host_functions.abandon(s);
  s.run_queue();
  const bool has_slept = has_slept_long(s);
  for (Device& each : s.devices) {
    if (each.is_output_due) each.print_output();
    if (each.output.empty()) continue;
    if (has_slept) {
      each.print_output();
      s.report(checks::warning("missing-sync", "the host only sleeps while this kernel prints",
                               {"The output is lost whenever the kernel takes longer than the "
                                "sleep. Call cudaDeviceSynchronize() instead."}),
               each.output_origin);
      continue;
    }
    each.output.clear();
    s.report(checks::error("missing-sync",
                           "what this kernel printed is lost, because the host never waited for it",
                           {"A launch returns at once, and a kernel's printf output appears only "
                            "when the host waits. Call cudaDeviceSynchronize() after the launch."}),
             each.output_origin);
  }
  report_early_reading(s);
  if (s.unchecked_launch) {
    s.report(checks::warning("unchecked-error", "this launch failed, and the program never noticed",
                             {"A launch has no return value. Call cudaGetLastError() straight "
                              "after it, and check the result."}),
             *s.unchecked_launch);
  }
  if (!s.has_given_up) report_leaks(s);
}

}  // namespace wbw::runtime
