#include "commands/bench_estimates.hpp"

#include <algorithm>
#include <course/results.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "check/build.hpp"
#include "commands/commands.hpp"
#include "common/error.hpp"

namespace cli {
namespace {

// Five times the usual limit, which one block of a large matrix product can pass.
constexpr const char* kStepsOfABlock = "WBW_MAX_STEPS=4000000000";

struct LadderFile {
  fs::path source;
  std::vector<const Exercise*> exercises;
};

/// A line from bench/estimate/harness.cpp.
struct EstimatedStep {
  std::string ladder, name;
  double milliseconds = 0;
  std::string limit;
};
using EstimatedSteps = std::vector<EstimatedStep>;

/// What the compiler or the program said.
struct LadderFailure {
  std::string messages;
};

std::vector<LadderFile> ladders_for(const Course& course, const Strings& names) {
  std::vector<LadderFile> ladders;
  Strings unused = names;
  for (const fs::path& file : entries_of(course.root() / "bench/ladders")) {
    if (file.extension() != ".cu") continue;
    LadderFile ladder{file, {}};
    Strings own{file.stem()};
    const std::string text = read_bytes(file);
    for (const Exercise& exercise : course.exercises()) {
      if (!contains(text, concat("#include \"", exercise.name, ".hpp\""))) continue;
      ladder.exercises.push_back(&exercise);
      own.push_back(exercise.name);
    }
    const auto is_own = [&](const std::string& name) { return is_among(name, own); };
    if (names.empty() || std::any_of(names.begin(), names.end(), is_own)) ladders.push_back(ladder);
    unused.erase(std::remove_if(unused.begin(), unused.end(), is_own), unused.end());
  }
  if (!unused.empty())
    throw Error(concat("no benchmark runs ", unused.front(), ". They are in bench/ladders/."));
  return ladders;
}

/// Builds and runs ladders. What comes only from the course's own files is kept for the next time.
class LadderEstimator {
 public:
  LadderEstimator(const Course& course, const Build& build)
      : root_(course.root()),
        compiler_(build.folder() / "emulator/wbw-cc"),
        scratch_(course.build_folder() / "programs"),
        kept_(course.build_folder() / "bench/estimates") {
    fs::create_directories(kept_);
    changed_ = std::max(fs::last_write_time(compiler_),
                        fs::last_write_time(build.folder() / "emulator/libwbw_runtime.so"));
    for (const char* folder : {"bench", "solutions", "support", "chapters"}) {
      for (const fs::path& file : files_below(root_ / folder))
        changed_ = std::max(changed_, fs::last_write_time(file));
    }
  }

  /// `own` are the exercises that come from `answers`; `shown` chooses among the steps.
  EstimatedSteps run(const LadderFile& ladder, const std::string& machine, const Strings& shown,
                     const Strings& own = {}, const fs::path& answers = {}) const {
    const std::string stem = ladder.source.stem();
    const fs::path results = (own.empty() ? kept_ : scratch_.path()) /
                             concat(stem, '.', machine, '.', join(shown, "."), ".tsv");
    if (!own.empty() || !is_fresh(results)) {
      const fs::path program = scratch_.path() / stem;
      const fs::path draft = scratch_.path() / "draft";
      link(ladder, own, answers, program);
      Strings command{program, draft};
      command.insert(command.end(), shown.begin(), shown.end());
      require(run_captured({command, {"WBW_SAMPLE=1", kStepsOfABlock, "WBW_MACHINE=" + machine}}));
      write_file(results, read_bytes(draft));
      fs::last_write_time(results, fs::file_time_type::clock::now());
    }
    EstimatedSteps steps;
    for (const std::string& line : split_lines(read_bytes(results))) {
      const Strings fields = split_lines(replace_all(line, "\t", "\n"));
      steps.push_back({fields.at(0), fields.at(1), std::stod(fields.at(2)), fields.at(3)});
    }
    return steps;
  }

 private:
  static void require(const Finished& step) {
    if (step.status != 0) throw LadderFailure{step.output};
  }

  bool is_fresh(const fs::path& file) const {
    return fs::exists(file) && fs::last_write_time(file) > changed_;
  }

  void link(const LadderFile& ladder, const Strings& own, const fs::path& answers,
            const fs::path& program) const {
    Strings common{compiler_, "-w", concat("-I", (root_ / "support/include").string())};
    for (const Exercise* exercise : ladder.exercises)
      common.push_back(concat("-I", (root_ / exercise->headers()).string()));
    std::vector<Strings> jobs;
    Strings linking{compiler_, "-o", program};
    const auto add = [&](const fs::path& made, Strings arguments) {
      linking.push_back(made);
      if (made.parent_path() == kept_ && is_fresh(made)) return;
      arguments.insert(arguments.begin(), common.begin(), common.end());
      arguments.insert(arguments.end(), {"-o", made});
      jobs.push_back(arguments);
    };
    for (const fs::path& source : {ladder.source, root_ / "bench/estimate/harness.cpp"})
      add(kept_ / concat(source.filename().string(), ".o"),
          {"-c", "--fast-host", "-DBENCH_ESTIMATES", source});
    // Answers reuse the names of kernels and helpers, so each is a library bound to its own.
    for (const Exercise* exercise : ladder.exercises) {
      const bool is_own = is_among(exercise->name, own);
      Strings arguments{"-shared", "-Wl,-Bsymbolic"};
      for (const fs::path file : exercise->files) {
        if (file.extension() == ".cu" || file.extension() == ".cpp")
          arguments.push_back(exercise->folder_in(is_own ? answers : root_ / "solutions") / file);
      }
      add((is_own ? scratch_.path() : kept_) / (exercise->name + ".so"), arguments);
    }
    std::vector<Finished> ends(jobs.size());
    in_parallel(
        jobs.size(), [&](std::size_t i) { ends[i] = run_captured({jobs[i]}); }, [](double) {});
    for (const Finished& end : ends) require(end);
    require(run_captured({linking}));
  }

  fs::path root_;
  fs::path compiler_;
  TemporaryFolder scratch_;
  fs::path kept_;
  fs::file_time_type changed_;
};

const course::Ladder* recorded_ladder(const course::Recording& recording, const std::string& name) {
  for (const course::Ladder& ladder : recording.ladders) {
    if (ladder.name == name) return &ladder;
  }
  return nullptr;
}

/// The machine with the card on which the file's ladders were timed.
std::string machine_for(const Course& course, const course::Recording& recording,
                        const LadderFile& file) {
  const std::string text = read_bytes(file.source);
  for (const course::Ladder& ladder : recording.ladders) {
    if (!contains(text, concat('"', ladder.name, '"')) &&
        !starts_with(ladder.name, file.source.stem().string()))
      continue;
    const std::string card =
        concat("name = \"", ladder.card.empty() ? recording.platform.card : ladder.card, '"');
    for (const fs::path& known : entries_of(course.root() / "emulator/machines/cards")) {
      if (contains(read_bytes(known), card)) return known.stem();
    }
  }
  return "h100";
}

/// A step may give its registers after its name, and the emulator's count is not nvcc's.
std::string without_brackets(const std::string& name) { return name.substr(0, name.find(" (")); }

void print_estimated_row(const std::string& name, double estimated, double recorded,
                         const std::string& limit) {
  const auto cell = [](double ms) { return ms > 0 ? concat(std::setprecision(3), ms) : "-"; };
  std::cout << trim_end(concat(std::left, std::setw(42), name, std::right, std::setw(12),
                               cell(estimated), std::setw(13), cell(recorded), "  ", limit))
            << '\n';
}

/// Prints a table for each ladder, and adds its rows to `rows`. `own` may be empty.
void show_estimates(const course::Recording& recording, const std::string& machine,
                    const EstimatedSteps& reference, const EstimatedSteps& own,
                    nlohmann::ordered_json& rows) {
  for (std::size_t i = 0; i < reference.size(); ++i) {
    const EstimatedStep& step = reference[i];
    const course::Ladder none{step.ladder, step.ladder, 0, "", {}};
    const course::Ladder* found = recorded_ladder(recording, step.ladder);
    const course::Ladder& ladder = found != nullptr ? *found : none;
    if (i == 0 || reference[i - 1].ladder != step.ladder) {
      std::cout << '\n'
                << ladder.problem << '\n'
                << std::left << std::setw(42) << "on the machine " + machine
                << "estimated ms  recorded ms  limited by\n";
    }
    double recorded = 0;
    for (const course::Timing& timing : ladder.timings) {
      if (without_brackets(timing.name) == without_brackets(step.name)) recorded = timing.median_ms;
    }
    const EstimatedStep& asked = own.empty() ? step : own.at(i);
    if (!own.empty())
      print_estimated_row("yours: " + step.name, asked.milliseconds, 0, asked.limit);
    print_estimated_row((own.empty() ? "" : "reference: ") + step.name, step.milliseconds, recorded,
                        step.limit);
    const auto number = [](double ms) {
      return ms > 0 ? nlohmann::ordered_json(ms) : nlohmann::ordered_json();
    };
    rows.push_back({{"ladder", step.ladder},
                    {"name", step.name},
                    {"machine", machine},
                    {"estimated_ms", number(asked.milliseconds)},
                    {"limited_by", asked.limit},
                    {"reference_estimated_ms", number(step.milliseconds)},
                    {"reference_recorded_ms", number(recorded)}});
    if (i + 1 != reference.size() && reference[i + 1].ladder == step.ladder) continue;
    for (const course::Timing& timing : ladder.timings) {
      if (timing.is_peer) print_estimated_row("peer: " + timing.name, 0, timing.median_ms, "");
    }
  }
  std::cout.flush();
}

}  // namespace

int estimate_ladders(const Course& course, const Strings& names, const fs::path& answers,
                     const std::string& out) {
  Strings shown;
  std::copy_if(names.begin(), names.end(), std::back_inserter(shown), [&](const std::string& name) {
    return std::any_of(course.exercises().begin(), course.exercises().end(),
                       [&](const Exercise& exercise) { return exercise.name == name; });
  });
  const std::vector<LadderFile> ladders = ladders_for(course, names);
  std::ifstream file(course.root() / course::kResultsPath);
  const course::Recording recording = file ? course::read_recording(file) : course::Recording{};
  const FolderLock one_at_a_time(course.build_folder() / "bench");
  Workshop workshop(course);
  const Build& build = workshop.build(workshop.fastest_backend(kEmulator));
  build.make({"course_program_kit"});
  const LadderEstimator estimator(course, build);

  int status = kAllWell;
  auto rows = nlohmann::ordered_json::array();
  for (const LadderFile& ladder : ladders) {
    const bool is_whole = names.empty() || (is_among(ladder.source.stem(), names) &&
                                            !is_among(ladder.source.stem(), shown));
    Strings own;
    for (const Exercise* exercise : ladder.exercises) {
      const bool is_named = is_among(exercise->name, shown);
      if (answers.empty() || (!is_whole && !is_named)) continue;
      if (fs::exists(exercise->main_file(answers))) {
        own.push_back(exercise->name);
      } else if (is_named) {
        throw Error(
            concat("there is no answer to ", exercise->name, " in ", shown_path(answers), '.'));
      }
    }
    if (!answers.empty() && own.empty()) continue;
    const Strings steps = !answers.empty() ? own : is_whole ? Strings{} : shown;
    const std::string machine = machine_for(course, recording, ladder);
    try {
      const EstimatedSteps yours =
          own.empty() ? EstimatedSteps{} : estimator.run(ladder, machine, steps, own, answers);
      show_estimates(recording, machine, estimator.run(ladder, machine, steps), yours, rows);
    } catch (const LadderFailure& failure) {
      std::cerr << '\n'
                << failure.messages << "There is no estimate for " << shown_path(ladder.source)
                << ".\n";
      status = own.empty() ? kCannotRun : kCodeAtFault;
    }
  }
  if (rows.empty() && status == kAllWell)
    throw Error(concat(shown_path(answers), " has no answer that these benchmarks run."));
  if (!out.empty()) {
    write_file(full_path(out),
               nlohmann::ordered_json{{"format", 1}, {"estimates", rows}}.dump(1) + '\n');
    std::cout << "\nThe estimates are in " << shown_path(full_path(out)) << ".\n";
  }
  return status;
}

}  // namespace cli
