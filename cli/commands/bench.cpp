#include <iostream>

#include "base/process.hpp"
#include "check/build.hpp"
#include "commands/bench_estimates.hpp"
#include "commands/commands.hpp"
#include "common/error.hpp"

namespace cli {

namespace {

/// Throws for a name that is neither a ladder nor an exercise.
void require_known_names(const Course& course, const Strings& names) {
  for (const std::string& name : names) {
    if (!fs::exists(course.root() / "bench/ladders" / (name + ".cu"))) course.exercise(name);
  }
}

int time_gpu(const Course& course, const Strings& names, const std::string& answers,
             const std::string& out) {
  require_known_names(course, names);
  const fs::path solutions = course.root() / "solutions";
  const fs::path timed = answers.empty() ? solutions : course.answers_folder(answers);
  const FolderLock one_at_a_time(course.build_folder() / "bench");
  Workshop workshop(course);
  const Build& build = workshop.build(kGpu);
  build.configure({"-DCOURSE_ANSWERS=" + timed.string(), "-DCOURSE_LADDERS=" + join(names, "|")});
  const auto messages = build.try_to_make({"course_bench"});
  // The folder of answers may be gone when this build is next used.
  const bool is_published = timed == solutions && names.empty();
  if (!is_published) build.configure({"-DCOURSE_ANSWERS=solutions", "-DCOURSE_LADDERS="});
  if (messages) {
    std::cerr << "The benchmarks do not build with " << shown_path(timed) << ":\n"
              << *messages << '\n';
    return timed == solutions ? kCannotRun : kCodeAtFault;
  }

  fs::path results =
      is_published ? course.root() / "docs/results/gpu.json" : course.build_folder() / "bench.json";
  if (!out.empty()) results = full_path(out);
  fs::create_directories(results.parent_path());
  const Finished program = run_attached({{build.folder() / "bench/course_bench", results}});
  if (program.status != 0) return kCodeAtFault;
  std::cout << "The results are in " << shown_path(results) << ".\n";
  return kAllWell;
}

int time_emulator(const Course& course) {
  Workshop workshop(course);
  const Build& build = workshop.build(workshop.fastest_backend(kEmulator));
  build.make({"course_program_kit"});
  const Strings command{"bash", course.root() / "bench/emulator/run.sh",
                        fs::read_symlink("/proc/self/exe"), build.folder() / "emulator/wbw-cc",
                        workshop.nvcc()};
  return run_attached({command}).status == 0 ? kAllWell : kCannotRun;
}

}  // namespace

int bench(const Course& course, const Strings& names, const AnswerOptions& options,
          const std::string& out, bool estimates) {
  if (estimates && options.backend == kGpu) throw Error("--estimate needs the emulator.");
  const std::string backend =
      Workshop(course).fastest_backend(estimates ? kEmulator : options.backend);
  if (!fs::exists(course.root() / "bench"))
    throw Error("this copy of the course has no benchmarks.");
  if (backend == kGpu) {
    return time_gpu(course, names, options.answers, out);
  }
  const std::string why = estimates                      ? "--estimate asks for estimates"
                          : options.backend == kEmulator ? "--backend asks for the emulator"
                                                         : Workshop(course).reason(kGpu);
  if (estimates || !names.empty() || !options.answers.empty()) {
    require_known_names(course, names);
    const fs::path answers = options.answers.empty() ? "" : course.answers_folder(options.answers);
    std::cout << "No kernel is timed, because " << why
              << ".\nThese are estimates from a sample of blocks. Results are not checked; "
                 "./course check does that."
              << std::endl;
    return estimate_ladders(course, names, answers == course.root() / "solutions" ? "" : answers,
                            out);
  }
  if (!out.empty())
    throw Error(concat("--out is for times on a GPU, or for --estimate. There are none, because ",
                       why, '.'));
  std::cout << "No kernel is timed on a GPU, because " << why
            << ".\nAn H100's times are in the lessons, and in docs/results/gpu.json.\n\n";
  return time_emulator(course);
}

}  // namespace cli
