#include "runner/answer.hpp"

#include <unistd.h>

#include "common/answer_files.hpp"
#include "runner/card.hpp"
#include "runner/example.hpp"
#include "runner/judge.hpp"

namespace wbw::runner {
namespace {

fs::path task_headers(const Kit& kit, const Answer& answer) {
  return kit.root() / "chapters" / answer.chapter / "exercises";
}

fs::path sources_of(const Answer& answer) {
  return folder_of_answer(answer.answers, answer.chapter, answer.exercise + ".cu");
}

// Adds the answer's files to `program`, and builds it. The starter says which files there are.
Outcome build_with(const Kit& kit, const Answer& answer, Program program, AfterFailure after) {
  // Messages name files as the student would, from the root.
  const std::string root = kit.root() / "";
  std::string folder = sources_of(answer) / "";
  if (starts_with(folder, root)) folder.erase(0, root.size());

  const Strings files = source_files_of(answer.exercise, kit.root() / "starter" / answer.chapter);
  if (files.empty()) throw Error(answer.exercise + " has no starter.");
  auto next = program.sources.begin();
  for (const std::string& name : files) {
    if (!fs::is_regular_file(folder + name)) {
      fs::remove(program.file());
      return {Status::NotStarted, folder + name + ": error: no such file\n"};
    }
    if (!ends_with(name, ".cuh")) next = program.sources.insert(next, folder + name) + 1;
  }
  program.compile_flags = {"-I" + task_headers(kit, answer).string()};
  const fs::path task = task_headers(kit, answer) / (answer.exercise + ".hpp");
  if (!kit.is_for_gpu() && fs::is_regular_file(task)) {
    for (const std::string& machine : declared(task, "compiled as for"))
      program.compile_flags.push_back("--machine=" + machine);
    for (const auto& library : kLibrariesOfKernels) {
      if (!is_among(library.first, declared(task, "may use")))
        program.barred_libraries.emplace_back(library.first);
    }
    if (kit.sandbox().empty()) program.compile_flags.emplace_back("--may-download");
  }
  return build_for_card(kit, program, task, after);
}

Program with_tests(const Kit& kit, const Answer& answer) {
  Program program{answer.folder};
  program.link_recipe = "link_test";
  program.tests = kit.tests_of(answer.exercise);
  program.task_headers = task_headers(kit, answer);
  return program;
}

// The course's own folders of answers have pictures/ beside them, which is the library's default.
void send_pictures_to_answers(const Kit& kit, const Answer& answer, Step& step) {
  if (!kit.sandbox().empty() || !environment_variable("COURSE_PICTURES").empty()) return;
  for (const char* own : {"answers", "starter", "solutions"}) {
    std::error_code absent;
    if (fs::equivalent(answer.answers, kit.root() / own, absent)) return;
  }
  const fs::path pictures = full_path(answer.answers) / "pictures/failed_tests";
  step.process.environment.push_back("COURSE_PICTURES=" + pictures.string());
}

// GoogleTest's variables could repeat or shard the test, or turn a failure into a trap.
Strings googletest_variables() {
  Strings names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    if (starts_with(setting, "GTEST_")) names.emplace_back(setting.substr(0, setting.find('=')));
  }
  return names;
}

}  // namespace

Outcome build_answer(const Kit& kit, const Answer& answer) {
  const FolderLock lock(answer.folder);
  return build_with(kit, answer, with_tests(kit, answer), AfterFailure::Retry);
}

Outcome build_demo(const Kit& kit, const Answer& answer) {
  const FolderLock lock(answer.folder);
  const std::string demo =
      concat("chapters/", answer.chapter, "/exercises/", answer.exercise, ".demo.cpp");
  return build_with(kit, answer, {answer.folder, {demo}}, AfterFailure::Retry);
}

Outcome test_answer(const Kit& kit, const Answer& answer, const std::string& test,
                    const std::string& seed, const Strings& wrapper) {
  // The test gets a copy of the program, which another check may meanwhile build anew.
  const TemporaryFolder own(answer.folder);
  fs::permissions(own.path(), fs::perms::others_exec | fs::perms::group_exec,
                  fs::perm_options::add);
  const std::string program = own.path() / "program";
  {
    const FolderLock lock(answer.folder);
    const Program tested = with_tests(kit, answer);
    Outcome built = build_with(kit, answer, tested, AfterFailure::Accept);
    if (built.status != Status::Passed) return built;
    fs::copy_file(tested.file(), program);
  }

  // Findings quote the answer.
  Step step{{wrapper, googletest_variables()}, {program, sources_of(answer)}};
  step.process.arguments.insert(step.process.arguments.end(),
                                {program, "--gtest_filter=Exercise." + test});
  Judge judge(test, seed_for(answer.exercise + '.' + test, seed), own.path() / "result");
  judge.prepare(step);
  send_pictures_to_answers(kit, answer, step);
  const Ending ending = run_step(kit, step);
  Outcome outcome = judge.decide(ending);
  outcome.printed = ending.output;
  return outcome;
}

}  // namespace wbw::runner
