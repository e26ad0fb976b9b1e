#include "runtime/trace.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "checks/trace_log.hpp"
#include "report/json.hpp"
#include "report/report.hpp"

namespace wbw::runtime {
namespace {

using checks::TraceLog;
using checks::Witness;
using report::Json;

constexpr int kMostCalls = 2000;
constexpr int kMostLaunches = 200;
constexpr std::size_t kMostWatchedBuffers = 16;
constexpr std::size_t kMostCoveredBuffers = 64;
// Odd, so that a list of edges that was cut short is told by its length.
constexpr std::size_t kMostEdges = 4095;
constexpr std::size_t kBytesOfSteps = 2 << 20;
constexpr long kRoomyFileBytes = 16 << 20;
// Notes count as steps, which must not stop a kernel that is within its limit.
constexpr std::uint64_t kStepsWithNotes = 8;
constexpr std::uint64_t kMostSteps = std::uint64_t{1} << 52;

struct TraceFile {
  TraceFile() {
    const char* path = std::getenv("WBW_TRACE");
    if (path == nullptr || *path == '\0') return;
    stream = std::fopen(path, "we");
    if (stream == nullptr) std::perror(path);
  }

  /// With what twins have added.
  long bytes() const { return std::fseek(stream, 0, SEEK_END) == 0 ? std::ftell(stream) : 0; }

  std::FILE* stream = nullptr;
  int calls = 0;
  int launches = 0;
  std::size_t modules = 0;
  std::set<std::string> sources;
  std::set<std::pair<std::string, int>> faulty_lines;
};

// Never destroyed, because a program's own destructors may still call CUDA.
TraceFile& trace_file() {
  static auto& file = *new TraceFile;
  return file;
}

void add_line(const std::string& line) {
  std::fputs(line.c_str(), trace_file().stream);
  std::fflush(trace_file().stream);
}

void add_event(const char* key, const Json& value) { add_line(report::dumped({{key, value}})); }

void add_source(const SourceLocation& where, const std::string& root) {
  if (where.line == 0 || !trace_file().sources.insert(where.file).second) return;
  add_event("source", {{"file", report::shown_path(where.file, root)},
                       {"text", report::source_text(where.file)}});
}

/// What the launch tells its twin. The witnesses follow it.
struct Orders {
  int number = 0;
  bool has_new_finding = false;
  bool is_orderly = false;
  std::size_t bytes = 0;
};

Json traced_buffer(const Region& region, const core::Program& program, const std::string& root) {
  // From the first bank, or from the start of a cache line.
  const std::uint64_t start =
      region.kind == Region::Kind::Shared ? region.bank_offset : region.address % 128;
  return report::placed(checks::allocated_at(region), root,
                        {{"name", region.name},
                         {"symbol", program.symbol_of(region)},
                         {"memory", checks::memory_name(region)},
                         {"address", checks::hexadecimal(region.address)},
                         {"bytes", region.bytes},
                         {"pitch", region.pitch},
                         {"start", start},
                         {"is_freed", region.is_freed}});
}

void watch_buffers(Session& s, const core::Execution& execution, TraceLog& log) {
  for (std::size_t at = 0; at + sizeof(void*) <= execution.arguments.size(); at += sizeof(void*)) {
    std::uint64_t pointer = 0;
    std::memcpy(&pointer, &execution.arguments[at], sizeof pointer);
    if (const Region* region = s.memory.at(pointer)) log.watch(*region, true);
  }
  for (const auto& [id, region] : s.memory.live()) {
    if (log.buffers.size() >= kMostWatchedBuffers) break;
    if (!region->is(Region::Kind::Literal, Region::Kind::Array)) log.watch(*region, false);
  }
}

void write_replay(const Orders& orders, TraceLog& log, const core::Execution& execution,
                  const checks::LaunchContext& context, const std::string& root) {
  const core::Kernel& kernel = *execution.shape.kernel;
  Json replay{{"has_new_finding", orders.has_new_finding},
              {"number", orders.number},
              {"symbol", kernel.source->name}};
  for (const char* list : {"buffers", "variables", "places", "witnesses", "arguments"})
    replay[list] = Json::array();
  for (std::size_t i = 0; i < log.buffers.size(); ++i) {
    replay["buffers"].push_back(
        log.is_shown[i] ? traced_buffer(log.buffers[i], context.program, root) : Json());
  }
  for (const auto& [id, depth] : log.variables) replay["variables"].push_back({id, depth});
  for (const core::LineId line : log.lines)
    replay["places"].push_back(report::placed(context.locate(line), root, {{"id", line}}));
  for (std::size_t i = 0; i < log.witnesses.size(); ++i) {
    const Witness& witness = log.witnesses[i];
    replay["witnesses"].push_back({{"finding", witness.finding},
                                   {"is_racer", witness.role != Witness::Role::Culprit},
                                   {"block", witness.block},
                                   {"thread", witness.thread},
                                   {"place", witness.line},
                                   {"step", log.witnessed_steps[i]},
                                   {"access", static_cast<int>(witness.access)},
                                   {"address", checks::hexadecimal(witness.address)}});
  }
  for (std::size_t i = 0; i < kernel.source->parameters.size(); ++i) {
    std::string digits;
    checks::add_digits(digits, &execution.arguments[kernel.argument_offsets[i]], nullptr,
                       kernel.source->parameters[i].bytes);
    replay["arguments"].push_back(digits);
  }
  // The steps are many, and already text.
  std::string line = report::dumped({{"replay", replay}});
  line.insert(line.rfind("}}"), ",\"blocks\":" + log.finish());
  add_line(line);
}

/// Runs in the twin, so what it does to the session is lost.
void replay(Session& s, core::Execution execution, const checks::LaunchContext& context,
            const std::string& message) {
  Orders orders;
  std::memcpy(&orders, message.data(), sizeof orders);
  std::vector<Witness> witnesses((message.size() - sizeof orders) / sizeof(Witness));
  std::copy(message.begin() + sizeof orders, message.end(),
            reinterpret_cast<char*>(witnesses.data()));
  const core::Kernel& kernel = *execution.shape.kernel;
  bool is_independent = orders.is_orderly;
  for (const core::Op& op : kernel.routine->ops)
    is_independent &= op.has(core::kShareable) || op.has(core::kPackable);

  TraceLog log(execution.shape, {witnesses, is_independent, orders.bytes});
  watch_buffers(s, execution, log);
  execution.program->decode_with_notes(kernel);
  execution.observers = {&log};
  execution.debugger = &log;
  if (!log.is_endless())
    execution.limits.steps = std::min(execution.limits.steps, kMostSteps) * kStepsWithNotes;
  try {
    core::execute(execution);
  } catch (const TraceLog::Done&) {
  }
  write_replay(orders, log, execution, context, s.records.root);
}

/// For each buffer, by its address, the runs of bytes that any thread read, and that any wrote.
Json coverage_of(const checks::Footprint& footprint) {
  Json coverage = Json::object();
  const auto& parts = footprint.parts();
  for (auto part = parts.begin(); part != parts.end();) {
    const Region* region = std::get<0>(part->first);
    std::array<checks::ByteSet, 2> uses;
    for (; part != parts.end() && std::get<0>(part->first) == region; ++part) {
      const core::AccessKind kind = std::get<2>(part->first);
      if (kind != core::AccessKind::Write) uses[0].add(part->second);
      if (kind != core::AccessKind::Read) uses[1].add(part->second);
    }
    for (const checks::ByteSet& use : uses) {
      std::vector<std::uint64_t> edges = use.edges(kMostEdges);
      for (std::uint64_t& edge : edges) edge -= region->address;
      coverage[checks::hexadecimal(region->address)].push_back(edges);
    }
    if (coverage.size() == kMostCoveredBuffers) break;
  }
  return coverage;
}

}  // namespace

bool is_tracing() { return trace_file().stream != nullptr; }

LaunchTrace::LaunchTrace(Session& s, core::Execution& execution,
                         const checks::LaunchContext& context)
    : session_(s),
      twin_([&](const std::string& message) { replay(s, execution, context, message); }) {
  execution.observers.push_back(&coverage_);
}

void LaunchTrace::finish(const Launch& counted, const checks::Verdict& verdict, bool is_orderly) {
  TraceFile& file = trace_file();
  const std::string& root = session_.records.root;
  bool has_new_finding = false;
  Json findings = Json::array();
  for (const Finding& finding : verdict.findings) {
    has_new_finding |= file.faulty_lines.emplace(finding.where.file, finding.where.line).second;
    findings.push_back(report::placed(finding.where, root, {{"kind", finding.kind}}));
  }
  const int number = ++file.launches;
  if (number > kMostLaunches && !has_new_finding) {
    if (number == kMostLaunches + 1) add_event("left_out", "launches");
    return;
  }

  for (const auto& [where, counters] : counted.lines) add_source(where, root);
  for (; file.modules < modules().all.size(); ++file.modules) {
    const std::string variables = modules().all[file.modules].described_variables();
    if (!variables.empty()) add_event("variables", variables);
  }
  add_event("launch", {{"number", number},
                       {"counted", report::json_of(counted, root)},
                       {"findings", findings},
                       {"coverage", coverage_of(coverage_)}});

  const bool has_room = has_new_finding || file.bytes() < kRoomyFileBytes;
  const Orders orders{number, has_new_finding, is_orderly,
                      has_room ? kBytesOfSteps : kBytesOfSteps / 16};
  std::string message(reinterpret_cast<const char*>(&orders), sizeof orders);
  for (const Witness& witness : verdict.witnesses)
    message.append(reinterpret_cast<const char*>(&witness), sizeof witness);
  twin_.send(message);
}

void trace_call(Session& s, const char* name, cudaError_t result, const Counters& before) {
  if (++trace_file().calls > kMostCalls) {
    if (trace_file().calls == kMostCalls + 1) add_event("left_out", "calls");
    return;
  }
  const HostPlace place = s.records.launch_under_way.value_or(HostPlace::here());
  Counters added;
  for (const auto& [counter, value] : s.records.host_counters) {
    if (value != before.at(counter)) added[counter] = value - before.at(counter);
  }
  const SourceLocation where = checks::line_of(place);
  const Json call{{"name", name},
                  {"result", cudaGetErrorName(result)},
                  {"counters", added},
                  {"text", report::source_line(where)}};
  add_event("call", report::placed(where, s.records.root, call));
}

void trace_finding(const Finding& finding, const std::string& root, std::uint64_t address) {
  add_source(finding.where, root);
  Json related = Json::array();
  for (const auto& [where, role] : finding.related) {
    add_source(where, root);
    related.push_back(report::placed(where, root, {{"role", role}}));
  }
  add_event("finding", report::placed(finding.where, root,
                                      {{"kind", finding.kind},
                                       {"text", report::describe(finding, root)},
                                       {"related", related},
                                       {"address", checks::hexadecimal(address)}}));
}

}  // namespace wbw::runtime
