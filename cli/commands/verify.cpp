#include <cstdlib>
#include <iostream>

#include "base/terminal.hpp"
#include "check/attempts.hpp"
#include "check/feedback.hpp"
#include "commands/commands.hpp"
#include "common/error.hpp"
#include "lessons/refresh.hpp"
#include "verify/judgements.hpp"
#include "verify/layout.hpp"
#include "verify/other_answers.hpp"
#include "verify/tally.hpp"
#include "verify/unit_tests.hpp"

namespace cli {
namespace {

constexpr double kSecondsForADemo = 900;

std::string find_sanitizer(Workshop& workshop) {
  std::string name = "compute-sanitizer";
  if (is_installed(name)) return name;
  const fs::path beside_nvcc = fs::canonical(workshop.nvcc()).parent_path() / name;
  if (!fs::exists(beside_nvcc))
    throw Error("--sanitizer needs compute-sanitizer, from the Toolkit.");
  return beside_nvcc;
}

class Verifier {
 public:
  Verifier(const Course& course, const VerifyOptions& options)
      : course_(course),
        options_(options),
        selection_(course.select(options.names)),
        workshop_(course),
        backends_(workshop_.backends(options.backend)),
        tally_(std::cout) {
    for (const Exercise* exercise : selection_.exercises) {
      if (exercise->problem.empty()) usable_.push_back(exercise);
    }
  }

  int run() {
    refuse_impossible_checks();
    // Starters and wrong answers would overwrite the pictures of a student's own failures.
    setenv("COURSE_PICTURES", (course_.build_folder() / "pictures").c_str(), 1);
    std::cout << workshop_.describe_backends(options_.backend) << '\n';
    tally_.stage("manifests and layout", [&] { check_layout(); });
    for (const auto& backend : backends_) {
      const auto stage = [&](const char* title, void (Verifier::*checks)(const Build&)) {
        tally_.stage(concat(title, " (", backend, ')'),
                     [&] { (this->*checks)(workshop_.build(backend)); });
      };
      if (!options_.no_basics) {
        stage("solutions pass", &Verifier::check_solutions);
        stage("starters fail", &Verifier::check_starters);
        stage("examples and lessons", &Verifier::check_lessons);
        if (selection_.everything) stage("unit tests", &Verifier::check_unit_tests);
      }
      if (options_.emulator_tests && backend == kEmulator)
        stage("the emulator's own tests", &Verifier::check_emulator);
      if (options_.demos) stage("demos draw", &Verifier::check_demos);
      const auto other_answers = [&](const char* title, auto checks) {
        tally_.stage(concat(title, " (", backend, ')'),
                     [&] { checks(course_, workshop_.build(backend), sound_, tally_); });
      };
      if (options_.alternatives) other_answers("alternatives pass", check_alternatives);
      if (backend == kEmulator) {
        if (options_.wrong_answers) other_answers("wrong answers fail", check_wrong_answers);
        if (options_.mutants) other_answers("mutants fail", check_mutants);
      }
      if (options_.sanitizer && backend == kGpu)
        stage("compute-sanitizer", &Verifier::check_sanitizer);
    }
    if (options_.nvcc) tally_.stage("nvcc compiles", [&] { check_nvcc(workshop_.build(kGpu)); });
    return tally_.finish();
  }

 private:
  void refuse_impossible_checks() {
    if (options_.wrong_answers && !is_among(kEmulator, backends_)) {
      throw Error("--wrong-answers needs the emulator, whose explanations it checks.");
    }
    if (options_.mutants && !is_among(kEmulator, backends_)) {
      throw Error("--mutants needs the emulator, which can stop a kernel that never ends.");
    }
    if (options_.sanitizer && !is_among(kGpu, backends_)) {
      throw Error("--sanitizer needs a GPU and --backend gpu.");
    }
    if (options_.sanitizer) find_sanitizer(workshop_);
    if (options_.nvcc && workshop_.nvcc().empty()) {
      throw Error("--nvcc needs nvcc, from the CUDA Toolkit; it needs no GPU.");
    }
  }

  std::vector<Result> run_folder(const Build& build, const char* folder,
                                 const RunOptions& options) {
    std::vector<Attempt> attempts;
    for (const Exercise* exercise : usable_)
      attempts.push_back({exercise, course_.root() / folder, folder});
    return run_attempts(build, attempts, options);
  }

  static std::string label(const char* kind, const Result& result) {
    return concat(kind, ' ', result.exercise->name, " (", result.backends.front(), ')');
  }

  void record(const std::string& what, const Outcome& outcome) {
    const std::string said = trim(first_lines(outcome.printed, 80) + '\n' + outcome.feedback);
    if (!outcome.problem.empty()) {
      tally_.record(what, outcome.problem);
    } else if (outcome.status == Status::Skipped) {
      tally_.skip(what, first_lines(said, 6));
    } else {
      tally_.record(what, outcome.is_failure() ? said + '\n' : "");
    }
  }

  void check_layout() {
    for (const Exercise* exercise : selection_.exercises) {
      const std::string faults = exercise_faults(course_, *exercise);
      tally_.record("exercise " + exercise->name, faults);
      if (faults.empty() && !exercise->lab) sound_.push_back(exercise);
    }
    for (const Chapter* chapter : selection_.chapters) {
      tally_.record("chapter " + chapter->name, chapter_faults(course_, *chapter));
    }
    if (selection_.everything) tally_.record("folders", stray_chapters(course_));
  }

  void check_solutions(const Build& build) {
    for (const auto& result : run_folder(build, "solutions", {"Solutions"})) {
      const std::string fault = solution_fault(result, options_.warnings_as_errors);
      if (!fault.empty() || result.status == Status::Passed) {
        tally_.record(label("solution", result), fault);
      }
      if (!fault.empty()) continue;
      std::map<std::string, Strings> by_reason;
      for (const auto& test : result.tests) {
        if (test.status == Status::Skipped) by_reason[test.feedback].push_back(test.name);
      }
      for (const auto& [why, tests] : by_reason) {
        tally_.skip(concat(label("solution", result), ' ', join(tests, ", ")), why);
      }
    }
  }

  void check_starters(const Build& build) {
    for (const auto& result : run_folder(build, "starter", {"Starters"})) {
      const std::string fault = starter_fault(result);
      if (!fault.empty() || !result.is_clear()) {
        tally_.record(label("starter", result), fault);
      } else if (result.status == Status::Skipped) {
        tally_.skip(label("starter", result), "none of its graded tests can run here");
      } else {
        tally_.skip(label("starter", result),
                    "passes here: " + result.exercise->emulator_only_fault);
      }
    }
  }

  void check_lessons(const Build& build) {
    const ExampleRuns runs = run_examples(course_, build, examples_of(course_, selection_));
    for (const auto& [example, run] : runs) {
      const std::string what = concat("example ", example.string(), " (", build.backend(), ')');
      if (options_.warnings_as_errors && !run.warnings.empty() && run.findings.empty()) {
        tally_.record(what, run.warnings);
      } else {
        record(what, run);
      }
    }
    if (build.backend() != kEmulator) {
      if (backends_.size() == 1)
        tally_.skip("lessons are current", "they show the emulator's output");
      return;
    }
    const std::string remedy = " is out of date; run ./course docs --refresh";
    for (const auto& [example, run] : runs) {
      for (const auto& [figure, bytes] : run.figures) {
        tally_.record("figure " + figure.string(), is_stale_figure(course_.root() / figure, bytes)
                                                       ? figure.string() + remedy
                                                       : "");
      }
    }
    for (const auto& document : documents_of(course_, selection_)) {
      Refreshed refreshed = refresh_document(course_, document, runs);
      for (const auto& marker : refreshed.stale) refreshed.errors.push_back(marker + remedy);
      tally_.record(document, join(refreshed.errors, "\n"));
    }
  }

  void check_unit_tests(const Build& build) { check_suites(build, {"support", "cli"}); }
  void check_emulator(const Build& build) { check_suites(build, {"emulator"}); }

  void check_suites(const Build& build, const Strings& suites) {
    for (const std::string& suite : suites) {
      // A suite that this build lacks has no folder and no target, and is reported below.
      if (fs::exists(build.folder() / "tests" / suite)) build.make({"suite_" + suite});
      const auto tests = run_labelled_tests(build.folder(), suite, "Unit tests: " + suite);
      for (const auto& [name, outcome] : tests) record(concat(suite, " test ", name), outcome);
      if (!tests.empty()) continue;
      if (build.backend() == kGpu) {
        tally_.skip(suite + " tests (gpu)", "this build has none; configuring says why");
      } else {
        tally_.record(suite + " tests", "ctest has no test with this label.");
      }
    }
  }

  // By the exercise's name, which is also that of the folder below demos/ that takes the program.
  std::map<std::string, Outcome> build_demos(const Build& build,
                                             const std::string& activity) const {
    std::vector<Strings> requests;
    for (const Exercise* exercise : usable_) {
      if (!fs::exists(course_.root() / exercise->demo())) continue;
      requests.push_back({"demo", exercise->chapter, exercise->name, course_.root() / "solutions",
                          build.scratch() / "demos" / exercise->name});
    }
    if (!requests.empty()) build.make({"course_program_kit"});
    std::map<std::string, Outcome> demos;
    for (const Outcome& outcome : build.ask_all(requests, activity)) {
      demos.emplace(requests[demos.size()][2], outcome);
    }
    return demos;
  }

  void check_demos(const Build& build) {
    const TemporaryFolder pictures(build.scratch());
    auto demos = build_demos(build, "Building demos");
    for (const auto& demo : demos) fs::create_directory(pictures.path() / demo.first);
    const auto draw = [&](std::size_t i) {
      auto& [name, outcome] = *std::next(demos.begin(), i);
      if (outcome.status != Status::Passed) return;
      const Finished demo = run_captured(
          {{build.scratch() / "demos" / name / "program", pictures.path() / name, course_.root()}},
          {{}, false, kSecondsForADemo});
      if (demo.status == 0 && !fs::is_empty(pictures.path() / name)) return;
      outcome = {Status::Failed,
                 demo.output + (demo.status == 0 ? "It wrote no file." : "It failed.")};
    };
    {
      Activity shown("Demos");
      in_parallel(demos.size(), draw, [&](double fraction) { shown.show_share(fraction); });
    }
    for (const auto& [name, outcome] : demos) record("demo " + name, outcome);
  }

  void check_sanitizer(const Build& build) {
    for (const std::string tool : {"memcheck", "initcheck", "racecheck", "synccheck"}) {
      Strings wrapper{find_sanitizer(workshop_), "--tool", tool, "--error-exitcode", "99",
                      "--require-cuda-init",     "no"};
      if (tool == "memcheck") wrapper.insert(wrapper.end(), {"--leak-check", "full"});
      for (const auto& result : run_folder(build, "solutions", {tool, wrapper})) {
        const std::string what = concat(tool, ' ', result.exercise->name);
        const std::string fault = solution_fault(result, false);
        if (!fault.empty() && result.problem.empty() &&
            !result.exercise->deliberate_fault.empty()) {
          tally_.skip(what,
                      "reports a fault made on purpose: " + result.exercise->deliberate_fault);
        } else if (fault.empty() && result.status == Status::Skipped) {
          tally_.skip(what, "none of its graded tests can run on a GPU");
        } else {
          tally_.record(what, fault);
        }
      }
    }
  }

  void check_nvcc(const Build& build) {
    for (const auto& result : run_folder(build, "solutions", {"nvcc: solutions", {}, true})) {
      std::string fault = build_fault(result, true);
      if (fault.empty() && options_.warnings_as_errors) fault = result.warnings;
      tally_.record(label("solution", result), fault);
    }
    for (const auto& result : run_folder(build, "starter", {"nvcc: starters", {}, true})) {
      tally_.record(label("starter", result),
                    build_fault(result, result.exercise->starter_compiles));
    }
    for (const auto& [example, run] :
         run_examples(course_, build, examples_of(course_, selection_), ExampleMode::Build)) {
      if (run.status != Status::Skipped)
        record(concat("example ", example.string(), " (nvcc)"), run);
    }
    for (const auto& [name, outcome] : build_demos(build, "nvcc: demos")) {
      record(concat("demo ", name, " (nvcc)"), outcome);
    }
    if (selection_.everything && fs::exists(course_.root() / "bench/CMakeLists.txt")) {
      tally_.record("benchmarks (nvcc)", build.try_to_make({"course_bench"}).value_or(""));
    }
  }

  const Course& course_;
  const VerifyOptions& options_;
  Selection selection_;
  Workshop workshop_;
  Strings backends_;
  Exercises usable_;
  Exercises sound_;  ///< Those whose manifests and wrong answers are valid.
  Tally tally_;
};

}  // namespace

int verify(const Course& course, const VerifyOptions& options) {
  return Verifier(course, options).run();
}

}  // namespace cli
