#include "check/result.hpp"

#include "check/build.hpp"

namespace cli {

Strings findings_of(const Result& result) {
  Strings kinds;
  if (!result.problem.empty() || result.status == Status::NotStarted) return kinds;
  for (const auto& test : result.tests) {
    for (const auto& kind : test.is_failure() ? test.findings : Strings{}) {
      // They come from the answer's own process, so they could be any text.
      if (kind.size() < 40 && is_word(replace_all(kind, "-", "_")) && !is_among(kind, kinds)) {
        kinds.push_back(kind);
      }
    }
  }
  if (kinds.empty() && !result.is_clear()) {
    kinds.push_back(result.status == Status::Failed ? "wrong-result" : name_of(result.status));
  }
  return kinds;
}

void score(Result& result) { score(result, result.exercise->points); }

void score(Result& result, double full_points) {
  const Score scored = score_of(result.tests, full_points);
  result.status = scored.status;
  result.points = scored.points;
  result.max_points = scored.max_points;
}

void merge(Result& result, const Result& other) {
  if (!other.tests.empty() && is_among(kOtherCard, other.tests[0].findings)) {
    if (result.status == Status::Passed) result.tests.back().feedback += other.tests[0].feedback;
    return;
  }
  result.backends.insert(result.backends.end(), other.backends.begin(), other.backends.end());
  if (result.problem.empty()) result.problem = other.problem;
  if (!result.problem.empty()) return;
  for (auto& test : result.tests) {
    for (const auto& again : other.tests) {
      // The first failure stands: it is the emulator's, which explains more.
      if (again.name == test.name && !test.is_failure() && again.status > test.status) test = again;
    }
  }
  score(result);
}

void discount_starter(Result& result, Untouched untouched) {
  if (untouched == Untouched::No || result.status == Status::Skipped) return;
  if (untouched == Untouched::Probably) {
    // On the emulator no starter earns anything. On a GPU alone some of its tests may pass.
    const bool shows_work =
        is_among(kEmulator, result.backends)
            ? result.points > 0
            : result.status == Status::Passed && result.exercise->emulator_only_fault.empty();
    if (shows_work) return;
  }
  result.status = Status::NotStarted;
  result.points = 0;
}

}  // namespace cli
