#include "report/json.hpp"

#include "report/report.hpp"

namespace wbw::report {
namespace {

Json json_of_estimate(const Estimate& estimate, const std::string& root) {
  Json limits = Json::object();
  for (const auto& [name, microseconds] : estimate.limits) limits[name] = microseconds;
  Json lines = Json::array();
  for (const auto& [where, share] : estimate.lines)
    lines.push_back(placed(where, root, {{"share", share}}));
  return {{"microseconds", estimate.microseconds},
          {"limited_by", estimate.limited_by},
          {"queued_microseconds", estimate.queued_microseconds},
          {"card", estimate.card},
          {"limits", limits},
          {"lines", lines},
          {"roofline",
           {{"operations", estimate.operations},
            {"bytes", estimate.bytes},
            {"peak_gflops", estimate.peak_gflops},
            {"peak_gigabytes", estimate.peak_gigabytes}}}};
}

}  // namespace

// A path or a program's own text may hold any bytes.
std::string dumped(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json placed(const SourceLocation& where, const std::string& root, Json object) {
  object["file"] = shown_path(where.file, root);
  object["line"] = where.line;
  return object;
}

Json json_of(const Launch& launch, const std::string& root) {
  Json lines = Json::array();
  for (const auto& [where, counters] : launch.lines)
    lines.push_back(placed(where, root, {{"counters", counters}}));
  Json json{{"kernel", launch.kernel},
            {"grid", launch.grid},
            {"block", launch.block},
            {"dynamic_shared_bytes", launch.dynamic_shared_bytes},
            {"device", launch.device},
            {"registers", launch.registers},
            {"local_bytes", launch.local_bytes},
            {"occupancy", launch.occupancy},
            {"counters", launch.counters},
            {"lines", lines}};
  if (launch.estimate) json["estimate"] = json_of_estimate(*launch.estimate, root);
  return json;
}

std::string json(const std::vector<Finding>& findings, const std::vector<Launch>& launches,
                 const Counters& host, const std::string& root) {
  Json whole{{"format", 1},
             {"backend", "emulator"},
             {"findings", Json::array()},
             {"launches", Json::array()},
             {"host_counters", host}};
  for (const Finding& finding : findings) {
    Json related = Json::array();
    for (const auto& [where, role] : finding.related)
      related.push_back(placed(where, root, {{"role", role}}));
    whole["findings"].push_back(
        placed(finding.where, root,
               {{"kind", finding.kind},
                {"severity", finding.severity == Severity::Error ? "error" : "warning"},
                {"message", finding.message},
                {"explanation", finding.explanation},
                {"read", reading_for(finding)},
                {"related", related}}));
  }
  for (const Launch& launch : launches) whole["launches"].push_back(json_of(launch, root));
  return dumped(whole, 1);
}

}  // namespace wbw::report
