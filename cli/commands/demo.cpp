#include <iostream>

#include "base/process.hpp"
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "common/error.hpp"

namespace cli {

int demo(const Course& course, const std::string& name, const AnswerOptions& options,
         const std::string& out) {
  const Exercise& exercise = course.exercise(name);
  if (!fs::exists(course.root() / exercise.demo())) {
    Strings others;
    for (const auto& other : course.exercises()) {
      if (fs::exists(course.root() / other.demo())) others.push_back(other.name);
    }
    throw Error(concat(exercise.name, " has no demo.",
                       others.empty() ? "" : " These have one: " + join(others, ", ")));
  }
  const fs::path answers = course.answers_folder(options.answers);
  if (!fs::exists(exercise.main_file(answers))) {
    throw Error(concat("there is no ", shown_path(exercise.main_file(answers)),
                       " yet. To see where it leads: ./course demo ", exercise.name,
                       " --answers solutions"));
  }

  const TemporaryFolder folder(course.build_folder() / "programs");
  Workshop workshop(course);
  std::string backend = workshop.fastest_backend(options.backend);
  const Strings request{"demo", exercise.chapter, exercise.name, answers, folder.path()};
  Status built = build_aloud(workshop.build(backend), request);
  if (built == Status::Skipped) built = build_aloud(workshop.build(backend = kEmulator), request);
  if (built != Status::Passed) return kCodeAtFault;
  std::cerr << "Running " << shown_path(exercise.main_file(answers)) << " on the "
            << (backend == kGpu ? "GPU" : "emulator, which is far slower than a GPU") << ".\n";

  const fs::path pictures = out.empty() ? course.root() / "pictures" : fs::path(out);
  fs::create_directories(pictures);
  const int status = run_aloud({{folder.path() / "program", shown_path(pictures), course.root()}});
  return status == 0 ? kAllWell : kCodeAtFault;
}

}  // namespace cli
