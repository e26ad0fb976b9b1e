#include <algorithm>
#include <utility>
#include <wbw/emulator.hpp>

#include "backend.hpp"
#include "early_end.hpp"
#include "evidence.hpp"
#include "grading/test.hpp"
#include "grading/text.hpp"

namespace grading {

bool on_emulator() { return true; }

namespace backend {
namespace {

dim3 to_dim3(const wbw::Extent& extent) { return {extent[0], extent[1], extent[2]}; }
uint3 to_uint3(const wbw::Extent& extent) { return {extent[0], extent[1], extent[2]}; }

bool is_in_the_tests(const wbw::SourceLocation& where) {
  const bool is_below =
      where.file.rfind("tests/", 0) == 0 || where.file.rfind(COURSE_ROOT "/tests/", 0) == 0;
  return is_below && contains(where.file, ".cpp");
}

// A student has no use for a line of the tests: "allocated at x_test.cpp:9" becomes "allocated by
// the test".
wbw::Finding without_test_locations(wbw::Finding finding) {
  auto& related = finding.related;
  for (const wbw::RelatedLocation& other : related) {
    if (!is_in_the_tests(other.where)) continue;
    const std::string place = text(other.where.file, ":", other.where.line);
    for (std::string& paragraph : finding.explanation) {
      paragraph = wbw::replace_all(paragraph, "at " + place, "by the test");
      paragraph =
          wbw::replace_all(paragraph, "at " + place.substr(place.rfind('/') + 1), "by the test");
    }
  }
  related.erase(std::remove_if(related.begin(), related.end(),
                               [](const auto& other) { return is_in_the_tests(other.where); }),
                related.end());
  if (is_in_the_tests(finding.where)) {
    finding.where = {};
    finding.explanation.emplace_back("This happened when the test used what your code gave it.");
  }
  return finding;
}

void add_use(ArrayTotals& arrays, const wbw::ArrayUse& use, std::size_t launch) {
  const auto known = std::find_if(arrays.begin(), arrays.end(), [&](const ArrayTotal& total) {
    return total.address == use.address && total.stores == use.stores;
  });
  ArrayTotal& total = known != arrays.end()
                          ? *known
                          : arrays.emplace_back(ArrayTotal{{use.address, use.stores}, 0, launch});
  if (use.busiest_thread >= total.busiest_thread) total.where = use.where;
  total.begin = std::min(total.begin, use.begin);
  total.end = std::max(total.end, use.end);
  total.bytes += use.bytes;
  total.covered += std::min(use.bytes, use.end - use.begin);
  total.busiest_thread += use.busiest_thread;
  total.busiest_block += use.busiest_block;
}

}  // namespace

void start(const Settings& settings) {
  const wbw::Turns turns = settings.turns == Turns::OneAtATime        ? wbw::Turns::OneAtATime
                           : settings.turns == Turns::FirstPollIsSlow ? wbw::Turns::FirstPollIsSlow
                                                                      : wbw::Turns::Fair;
  wbw::start({settings.machine, settings.seed, settings.max_steps, COURSE_ROOT, turns});
  wbw::on_fatal_finding([](const wbw::Finding& finding) {
    end_early("", finding.kind == "host-crash" ? Status::Crashed : Status::Failed);
  });
}

void finish() { wbw::finish(); }

std::vector<Finding> take_findings() {
  std::vector<Finding> taken;
  for (const wbw::Finding& finding : wbw::take_findings()) {
    const bool fails_test = finding.severity == wbw::Severity::Error || finding.kind == "leak";
    const wbw::Finding shown = without_test_locations(finding);
    const std::string file = shown.where.file.substr(shown.where.file.rfind('/') + 1);
    const std::string place = file.empty() ? "" : text(file, ":", shown.where.line, ": ");
    taken.push_back({shown.kind, fails_test, text(place, shown.message, " [", shown.kind, "]"),
                     wbw::describe(shown)});
  }
  return taken;
}

bool findings_survive_a_crash() { return true; }

std::string describe_last_throw() {
  const wbw::SourceLocation where = wbw::last_throw();
  if (where.line == 0 || is_in_the_tests(where)) return "";
  return text("\nIt came from ", where.file, ":", where.line, ":\n", wbw::quote(where));
}

std::vector<Launch> launches() {
  std::vector<Launch> all;
  for (const wbw::Launch& launch : wbw::launches()) {
    all.push_back(
        {to_dim3(launch.grid), to_dim3(launch.block), launch.dynamic_shared_bytes, launch.device});
    all.back().printed = launch.printed;
  }
  return all;
}

std::vector<Call> calls() {
  std::vector<Call> all;
  for (const wbw::Call& call : wbw::calls()) {
    all.push_back(
        {call.name, static_cast<cudaError_t>(call.result), static_cast<cudaStream_t>(call.stream)});
    for (void* event : call.events) all.back().events.push_back(static_cast<cudaEvent_t>(event));
    all.back().milliseconds = call.milliseconds;
    all.back().to = call.to;
    all.back().from = call.from;
    all.back().bytes = call.bytes;
  }
  return all;
}

std::size_t live_allocations() { return wbw::live_allocations(); }

std::map<std::string, std::uint64_t> counters() {
  wbw::Counters totals = wbw::host_counters();
  for (const wbw::Launch& launch : wbw::launches()) {
    for (const auto& [name, value] : launch.counters) totals[name] += value;
  }
  return totals;
}

std::vector<Line> lines(std::size_t first_launch) {
  std::map<std::pair<std::string, int>, wbw::Counters> totals;
  const std::vector<wbw::Launch>& all = wbw::launches();
  for (std::size_t i = first_launch; i < all.size(); ++i) {
    for (const auto& [where, counters] : all[i].lines) {
      for (const auto& [name, value] : counters) totals[{where.file, where.line}][name] += value;
    }
  }
  std::vector<Line> found;
  for (const auto& [where, counters] : totals) {
    found.push_back({text(where.first, ":", where.second),
                     wbw::quote({where.first, where.second}),
                     {counters.begin(), counters.end()}});
  }
  return found;
}

void begin_run() { wbw::take_deliveries(); }

void judge_run(Run& ran, std::size_t first_launch) {
  const std::vector<wbw::Launch>& all = wbw::launches();
  const std::vector<wbw::Launch> own(all.begin() + static_cast<std::ptrdiff_t>(first_launch),
                                     all.end());
  ArrayTotals arrays;
  for (std::size_t i = 0; i < own.size(); ++i) {
    for (const wbw::ArrayUse& use : own[i].work.arrays) add_use(arrays, use, i);
  }
  judge_provenance(ran, arrays);
  judge_sharing(ran, arrays, own);
}

std::optional<Writer> writer_of(const void* address) {
  const std::optional<wbw::Writer> writer = wbw::writer_of(address);
  if (!writer) return std::nullopt;
  return Writer{to_uint3(writer->block), to_uint3(writer->thread),
                text(writer->where.file, ":", writer->where.line)};
}

std::vector<std::uint64_t> numbered_writers(const ArrayView& array) {
  return wbw::numbered_writers(array.data, array.element_size, array.count);
}

void inject_failures(const std::function<int(const std::string&)>& hook) {
  wbw::inject_failures(hook);
}

cudaError_t allocate(void** pointer, std::size_t size) { return cudaMalloc(pointer, size); }

void release(void* pointer) { cudaFree(pointer); }

}  // namespace backend
}  // namespace grading
