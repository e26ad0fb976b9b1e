#include "runtime/records.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "common/counter_names.hpp"
#include "common/record.hpp"
#include "common/text.hpp"
#include "report/json.hpp"
#include "report/report.hpp"
#include "runtime/host/causes.hpp"
#include "runtime/trace.hpp"

namespace wbw::runtime {
namespace {

// For a whole program only: whoever runs a test may have neither option.
void add_way_round(Finding& finding) {
  if (finding.kind == "step-limit" && finding.topic != "deadlock" && finding.topic != "mbarrier" &&
      finding.topic != "wrapped-counter") {
    finding.explanation.back() +=
        " If the work is really that long, raise the limit: give ./course run --max-steps, or set "
        "WBW_MAX_STEPS.";
  } else if (finding.kind == "unsupported") {
    finding.explanation.back() += " If you have one, use ./course run --backend gpu.";
  }
}

// The runner has no JSON library.
void tell_runner(const Record& record) {
  const char* path = std::getenv("WBW_FINDINGS");
  if (path == nullptr) return;
  std::ofstream file(path, std::ios::app);
  write_record(file, record);
}

}  // namespace

Counters no_host_counts() {
  Counters counters;
  for (const char* name : kHostCounters) counters[name] = 0;
  return counters;
}

void Records::add(Finding finding, std::uint64_t address) {
  const SourceLocation& where = finding.where;
  if (!seen.emplace(finding.kind, where.file, where.line, finding.severity).second) return;
  has_error = has_error || finding.severity == Severity::Error;
  add_host_cause(finding);
  if (prints) add_way_round(finding);
  findings.push_back(std::move(finding));
  if (is_tracing()) trace_finding(findings.back(), root, address);
  if (!prints) return;
  const Finding& added = findings.back();
  const std::string description = report::describe(added, root);
  tell_runner({{"kind", added.kind},
               {"severity", added.severity == Severity::Error ? "error" : "warning"},
               {"line", std::to_string(added.where.line)},
               {"message", added.message},
               {"description", description}});
  std::fflush(stdout);
  std::fputs(description.c_str(), stderr);
  // Now, as well as at the end, because the program may yet be killed.
  write_report();
}

void Records::add(Launch launch) {
  for (const auto& [name, count] : launch.counters) launch_totals[name] += count;
  const std::uint64_t blocks = std::uint64_t{launch.grid[0]} * launch.grid[1] * launch.grid[2];
  launch_totals["blocks"] += blocks;
  launch_totals["threads"] += blocks * launch.block[0] * launch.block[1] * launch.block[2];
  if (prints && !report_file.empty()) {
    std::string text = reported_launches.is_empty() ? "\n  " : ",\n  ";
    text += replace_all(trim(report::dumped(report::json_of(launch, root), 1)), "\n", "\n  ");
    reported_launches.append(text);
  }
  if (!prints || prints_profile || estimates) launches.push_back(std::move(launch));
}

void Records::write_report() const {
  if (report_file.empty()) return;
  const std::string frame = report::json(findings, {}, host_counters, root);
  const std::string_view opening = "\n \"launches\": [";
  const std::size_t inside = frame.find(opening) + opening.size();
  std::ofstream file(report_file);
  file << frame.substr(0, inside);
  reported_launches.copy_to(file);
  file << (reported_launches.is_empty() ? "" : "\n ") << frame.substr(inside) << std::flush;
  if (!file)
    std::fprintf(stderr, "cannot write %s: %s\n", report_file.c_str(), std::strerror(errno));
}

void Records::write_totals() const {
  Counters totals = host_counters;
  for (const auto& [name, count] : launch_totals) totals[name] += count;
  Record record;
  for (const auto& [name, count] : totals) record[name] = std::to_string(count);
  tell_runner(record);
}

}  // namespace wbw::runtime
