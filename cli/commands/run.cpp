#include <csignal>
#include <iostream>

#include "base/process.hpp"
#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "common/error.hpp"

namespace cli {
namespace {

void require_sources(const Strings& files) {
  for (const fs::path file : files) {
    if (fs::is_directory(file)) {
      throw Error(concat(file.string(), " is a folder. Name the .cu and .cpp files in it."));
    }
    if (!fs::exists(file)) {
      Strings neighbours;
      for (const auto& entry : entries_of(full_path(file).parent_path())) {
        neighbours.push_back(entry.filename());
      }
      throw Error(
          concat("there is no file ", file.string(), '.', suggest(file.filename(), neighbours)));
    }
    if (!is_among(file.extension(), {".cu", ".CU", ".cpp", ".cc", ".cxx", ".c"})) {
      throw Error(concat(file.string(),
                         " is not a .cu, .cpp or .c file. Headers need not be named, and "
                         "the program's own arguments go after --."));
    }
  }
}

// The settings that only the emulator has, as it reads them.
Strings emulator_settings(const Course& course, const ProgramOptions& options) {
  Strings settings;
  if (!options.machine.empty()) {
    Strings machines;
    for (const auto& file : entries_of(course.root() / "emulator/machines")) {
      if (fs::is_regular_file(file)) machines.push_back(file.stem());
    }
    if (!is_among(options.machine, machines)) {
      throw Error(concat("there is no emulated machine called '", options.machine, "'.",
                         suggest(options.machine, machines), " There are: ", join(machines, ", ")));
    }
    settings.push_back("WBW_MACHINE=" + options.machine);
  }
  if (!options.seed.empty()) settings.push_back("WBW_SEED=" + options.seed);
  if (!options.max_steps.empty()) settings.push_back("WBW_MAX_STEPS=" + options.max_steps);
  if (!options.report.empty())
    settings.push_back("WBW_REPORT=" + full_path(options.report).string());
  if (!options.trace.empty()) settings.push_back("WBW_TRACE=" + options.trace);
  if (options.profile) settings.emplace_back("WBW_PROFILE=1");
  if (options.estimate) settings.emplace_back("WBW_ESTIMATE=1");
  if (options.sample) settings.emplace_back("WBW_SAMPLE=1");
  return settings;
}

// An earlier report must not pass for this run's, should the program never start.
void clear_report(const fs::path& report) {
  if (fs::is_directory(report) ||
      is_among(report.extension(), {".cu", ".cuh", ".cpp", ".h", ".hpp"})) {
    throw Error(
        concat("--report names the JSON file to write, and ", report.string(), " is not one"));
  }
  fs::create_directories(full_path(report).parent_path());
  if (fs::is_regular_file(fs::symlink_status(report))) fs::remove(report);
}

Strings compiler_arguments(const ProgramOptions& options) {
  Strings arguments;
  if (!options.machine.empty()) arguments.push_back("--machine=" + options.machine);
  for (const auto& folder : options.includes)
    arguments.push_back("-I" + full_path(folder).string());
  for (const auto& definition : options.definitions) arguments.push_back("-D" + definition);
  for (const auto& folder : options.library_folders) {
    arguments.push_back("-L" + full_path(folder).string());
  }
  for (const auto& library : options.libraries) arguments.push_back("-l" + library);
  if (!options.shared_library.empty()) arguments.emplace_back("-shared");
  for (const auto& file : options.files) arguments.push_back(file[0] == '-' ? "./" + file : file);
  return arguments;
}

}  // namespace

Status build_aloud(const Build& build, const Strings& request) {
  build.make({"course_program_kit"});
  const Outcome built = build.ask(request);
  if (!built.problem.empty()) throw Error(built.problem);
  std::cerr << built.warnings << built.feedback;
  if (built.status == Status::Skipped) std::cerr << '\n';
  return built.status;
}

int run_aloud(const Process& process) {
  const Finished program = run_attached(process);
  if (program.signal != 0 && program.signal != SIGINT && program.signal != SIGPIPE) {
    std::cerr << "The program " << explain_signal(program.signal) << '\n';
  }
  return program.status;
}

int run_program(const Course& course, const ProgramOptions& options) {
  require_sources(options.files);
  const Strings settings = emulator_settings(course, options);
  if (!settings.empty() && options.backend == kGpu) {
    throw Error(
        "--machine, --seed, --max-steps, --report, --profile and --estimate need the emulator.");
  }
  if (!options.report.empty()) clear_report(options.report);
  const fs::path library = options.shared_library;
  if (!library.empty() && library.extension() != ".so") {
    throw Error(
        concat("--library names the .so file to write, and ", library.string(), " is not one"));
  }

  const TemporaryFolder folder(course.build_folder() / "programs");
  Workshop workshop(course);
  const Build& build =
      workshop.build(workshop.fastest_backend(settings.empty() ? options.backend : kEmulator));
  Strings request = compiler_arguments(options);
  request.insert(request.begin(), {"program", folder.path()});
  if (build_aloud(build, request) != Status::Passed) return kCodeAtFault;

  if (!library.empty()) {
    // A new file, since a running Python may have the old one mapped.
    fs::remove(library);
    create_file(library, read_bytes(folder.path() / "program"));
    return kAllWell;
  }
  if (options.sample)
    std::cerr << "note: only a sample of each launch's blocks runs, unchecked, so the results are "
                 "wrong.\n";
  if (!options.trace.empty()) create_file(options.trace, "");
  Strings command{folder.path() / "program"};
  command.insert(command.end(), options.arguments.begin(), options.arguments.end());
  return run_aloud({command, settings});
}

}  // namespace cli
