// The one result of building an answer or of running a test. The runner makes it from the grading
// library's evidence, and the tool makes terminal text, JSON and sheets of it.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "common/record.hpp"
#include "common/text.hpp"

namespace wbw {

/// Later ones outrank earlier ones when results are combined.
enum class Status { Skipped, Passed, Failed, Crashed, TimedOut, CompileError, NotStarted };

constexpr std::array kStatusNames{"skipped",   "passed",        "failed",     "crashed",
                                  "timed-out", "compile-error", "not-started"};

inline std::string name_of(Status status) { return kStatusNames[static_cast<std::size_t>(status)]; }

inline std::optional<Status> status_named(const std::string& name) {
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) {
    if (name == kStatusNames[i]) return static_cast<Status>(i);
  }
  return std::nullopt;
}

/// Among the findings of what was skipped because this machine's GPU cannot run it.
constexpr const char* kOtherCard = "needs-another-card";

struct Outcome {
  Status status = Status::Skipped;
  std::string feedback{};    ///< Why it failed or was skipped, or what a pass has to add.
  std::string summary{};     ///< The feedback in one line, if its first line will not do.
  Strings findings{};        ///< Their kinds, such as `race`.
  std::string printed{};     ///< What the program itself printed.
  std::string warnings{};    ///< The compiler's, if the program builds.
  bool was_stopped = false;  ///< At a limit, or killed.
  /// Set if the machine or the course kept the work from being done. The rest means nothing then.
  std::string problem{};

  bool is_failure() const { return status > Status::Passed; }
};

/// What the file COURSE_FEEDBACK holds.
inline std::string feedback_text(const Outcome& outcome) {
  const bool lacks_newline = !outcome.feedback.empty() && outcome.feedback.back() != '\n';
  return concat(outcome.feedback, lacks_newline ? "\n" : "",
                "verdict: ", name_of(std::min(outcome.status, Status::Crashed)), '\n');
}

inline Record record_of(const Outcome& outcome) {
  return {{"status", name_of(outcome.status)},
          {"feedback", outcome.feedback},
          {"summary", outcome.summary},
          {"findings", join(outcome.findings, "\n")},
          {"printed", outcome.printed},
          {"warnings", outcome.warnings},
          {"stopped", outcome.was_stopped ? "yes" : ""},
          {"problem", outcome.problem}};
}

inline Outcome outcome_of(Record record) {
  return {status_named(record["status"]).value_or(Status::Crashed),
          record["feedback"],
          record["summary"],
          split_lines(record["findings"]),
          record["printed"],
          record["warnings"],
          !record["stopped"].empty(),
          record["problem"]};
}

}  // namespace wbw
