#include "runner/example.hpp"

#include <sstream>

#include "runner/card.hpp"
#include "runner/step.hpp"

namespace wbw::runner {
namespace {

Strings sources_of(const fs::path& example) {
  if (!fs::is_directory(example)) return {example};
  Strings sources;
  for (const char* extension : {".cu", ".cpp"}) {
    for (const fs::path& file : entries_of(example)) {
      if (file.extension() == extension) sources.push_back(file);
    }
  }
  return sources;
}

Strings kinds_in(const fs::path& findings) {
  Strings kinds;
  for (Record& finding : read_records(fs::exists(findings) ? read_bytes(findings) : "")) {
    if (finding.count("kind") != 0 && !is_among(finding["kind"], kinds))
      kinds.push_back(finding["kind"]);
  }
  return kinds;
}

// Empty if the run was as declared.
std::string fault_of(const Ending& ending, const Strings& expected, const Strings& found) {
  for (const std::string& kind : expected) {
    if (is_among(kind, found)) continue;
    return concat("declares ", kind,
                  ", but the emulator found: ", found.empty() ? "nothing" : join(found, " "), '.');
  }
  if (ending.timed_out || (expected.empty() && ending.status != 0)) {
    return explain_ending(ending).feedback;
  }
  if (!expected.empty() || found.empty()) return "";
  return "has findings that it does not declare: " + join(found, " ") + '.';
}

// Fills in what it printed and found, and returns its fault.
std::string run(const Kit& kit, const fs::path& example, const fs::path& folder, Outcome& outcome) {
  const fs::path findings = folder / "findings";
  const std::string machine = join(declared(example, "machine"), " ");
  Step step{{{folder / "program"},
             {"WBW_SEED", "WBW_MAX_STEPS", "WBW_FINDINGS=" + findings.string(),
              "WBW_MACHINE=" + (machine.empty() ? "h100" : machine),
              is_among("profile", declared(example, "show")) ? "WBW_PROFILE=1" : "WBW_PROFILE"}}};
  step.errors_last = true;
  const fs::path figure = folder / "figure" / join(declared(example, "figure"), " ");
  if (figure.has_filename()) {
    fs::create_directories(figure.parent_path());
    step.process.arguments.push_back(figure);
  }
  fs::remove(findings);

  const Ending ending = run_step(kit, step);
  // A lesson shows the figure's path in the chapter, wherever it was built.
  outcome.printed = replace_all(ending.output, (folder / "figure/").string(), "");
  outcome.findings = kinds_in(findings);
  std::string fault = fault_of(ending, declared(example, "expect"), outcome.findings);
  if (fault.empty() && figure.has_filename() && (!fs::exists(figure) || fs::is_empty(figure))) {
    return "did not write its figure to its first argument.";
  }
  return fault;
}

}  // namespace

Strings declared(const fs::path& example, const std::string& key) {
  Strings words;
  for (const std::string& source : sources_of(example)) {
    for (const auto& line : split_lines(replace_all(read_bytes(source), "\xEF\xBB\xBF", ""))) {
      if (!starts_with(line, "// " + key + ':')) continue;
      std::istringstream rest(replace_all(line.substr(line.find(':') + 1), ",", " "));
      for (std::string word; rest >> word;) words.push_back(word);
    }
  }
  return words;
}

Outcome build_example(const Kit& kit, const fs::path& example, const fs::path& folder) {
  if (kit.is_for_gpu() && is_among("compile-error", declared(example, "expect"))) {
    return {Status::Skipped,
            "This example shows a compile error on purpose, so only the emulator checks it."};
  }
  const FolderLock lock(folder);
  Program program{folder, sources_of(example)};
  for (const std::string& machine : kit.is_for_gpu() ? Strings{} : declared(example, "machine")) {
    program.compile_flags.push_back("--machine=" + machine);
  }
  if (!kit.is_for_gpu()) program.compile_flags.emplace_back("--may-download");
  return build_for_card(kit, program, example);
}

Outcome run_example(const Kit& kit, const fs::path& example, const fs::path& folder) {
  const Strings expected = declared(example, "expect");
  const bool should_build = !is_among("compile-error", expected);
  Outcome outcome = build_example(kit, example, folder);
  if (outcome.status == Status::Skipped) return outcome;
  const FolderLock lock(folder);
  fs::remove_all(folder / "figure");

  std::string fault;
  if (outcome.is_failure()) {
    outcome.printed = outcome.feedback;
    outcome.findings = {"compile-error"};
    if (should_build) fault = "does not build.";
  } else if (!should_build) {
    fault = "compiles, but declares a compile error.";
  } else if (kit.is_for_gpu() && !expected.empty()) {
    return {Status::Skipped,
            "This example shows a mistake on purpose, so only the emulator runs it."};
  } else {
    fault = run(kit, example, folder, outcome);
  }
  outcome.status = fault.empty() ? Status::Passed : Status::Failed;
  outcome.feedback = fault.empty() ? "" : example.string() + ": " + fault;
  return outcome;
}

}  // namespace wbw::runner
