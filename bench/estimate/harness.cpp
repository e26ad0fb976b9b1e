// Usage: PROGRAM RESULTS [EXERCISE...]
// The harness for ladders on the emulator, under WBW_SAMPLE=1. It checks nothing and runs no peer.
// Each step gets a line in RESULTS: the ladder, the step, its milliseconds, and what limits it,
// with tabs between them. If any step is named after an EXERCISE, the others are left out.
#include "../harness.hpp"

#include <algorithm>
#include <fstream>
#include <wbw/emulator.hpp>

namespace bench {
namespace {

// Less than this is a result or a flag, and takes no time to speak of.
constexpr std::uint64_t kLargeCopy = 1 << 20;
constexpr const char* kCopies = "copies to or from the host";

std::vector<void (*)()>& ladders() {
  static std::vector<void (*)()> all;
  return all;
}

std::ofstream results;
std::vector<std::string> exercises;

bool is_asked_for(const Contender& step) {
  return std::any_of(exercises.begin(), exercises.end(), [&](const std::string& name) {
    return step.name.find(name) != std::string::npos;
  });
}

std::uint64_t bytes_over_the_bus() {
  wbw::Counters counters = wbw::host_counters();
  return counters["bytes_copied_to_device"] + counters["bytes_copied_to_host"];
}

/// 0 milliseconds if there is no estimate, and then the reason.
std::pair<double, std::string> estimate(const Contender& step) {
  const std::size_t first = wbw::launches().size();
  const std::uint64_t copied = bytes_over_the_bus();
  step.run();
  if (bytes_over_the_bus() - copied >= kLargeCopy) return {0, kCopies};
  const std::vector<wbw::Launch>& launches = wbw::launches();
  if (launches.size() == first) return {0, "launches no kernel of its own"};
  double total = 0;
  std::map<std::string, double> limits;
  for (std::size_t i = first; i < launches.size(); ++i) {
    const auto& estimate = launches[i].estimate;
    if (!estimate) return {0, "a sample of its blocks does not finish"};
    const double time = i == first ? estimate->microseconds : estimate->queued_microseconds;
    total += time;
    limits[estimate->limited_by] += time;
  }
  const auto by_time = [](const auto& a, const auto& b) { return a.second < b.second; };
  return {total / 1000, std::max_element(limits.begin(), limits.end(), by_time)->first};
}

}  // namespace

void measure(const Problem& problem, const Contender& /*peer*/,
             const std::vector<Contender>& steps) {
  const bool chooses = std::any_of(steps.begin(), steps.end(), is_asked_for);
  std::pair<double, std::string> outcome{0, "the host's calls, which are not estimated"};
  for (const Contender& step : steps) {
    if (chooses && !is_asked_for(step)) continue;
    // The later steps of a ladder about copies make more of them, which is slow and tells nothing.
    if (outcome.second != kCopies && !problem.is_about_calls) outcome = estimate(step);
    const auto& [milliseconds, limit] = outcome;
    results << problem.name << '\t' << step.name << '\t' << milliseconds << '\t' << limit << '\n'
            << std::flush;
  }
}

unsigned seed() { return 1; }
double peak_bandwidth() { return 0; }
double peak_arithmetic() { return 0; }

bool enrol(void (*ladder)()) {
  ladders().push_back(ladder);
  return true;
}

}  // namespace bench

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  bench::results.open(argv[1]);
  bench::exercises.assign(argv + 2, argv + argc);
  for (const auto ladder : bench::ladders()) ladder();
  return bench::results ? 0 : 2;
}
