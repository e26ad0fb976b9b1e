// Reads the command line and hands over to one of commands/.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iostream>

#include "base/process.hpp"
#include "commands/commands.hpp"
#include "common/error.hpp"
#include "model/course.hpp"

namespace {

using cli::Course;
using cli::Strings;

class CommandLine {
 public:
  CommandLine()
      : app_(
            "Warp by Warp, a course in CUDA C++.\nWith no command: shows your current exercise, "
            "checks it and, on a terminal, checks each save.\n",
            "./course") {
    app_.require_subcommand(0, 1);
    add_answers(app_, options_, "answers");
    add_backend(app_, options_.backend);
    app_.add_flag("--once", once_, "Check once, even on a terminal");
    add_student_commands();
    add_run();
    add_trace();
    add_submit();
    add_notebook();
    add_class_commands();
    add_project_commands();
    app_.footer(
        "./course COMMAND --help describes a command; docs/commands.md has the details.\n"
        "Exit status: 0 all is well, 1 the code under test has a fault, 2 wrong usage or a "
        "fault of the machine.");
  }

  int run(Strings words) {
    if (!words.empty() && words[0] == "help") {
      words.erase(words.begin());
      words.emplace_back("--help");
    }
    if (!words.empty() && (words[0] == "run" || words[0] == "trace")) {
      const auto separator = std::find(words.begin(), words.end(), "--");
      if (separator != words.end()) program_.arguments.assign(separator + 1, words.end());
      words.erase(separator, words.end());
    }
    try {
      app_.parse(Strings(words.rbegin(), words.rend()));
    } catch (const CLI::ExtrasError&) {
      throw cli::Error(describe_stray_word());
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? cli::kAllWell : cli::kCannotRun;
    }
    const Course course(cli::find_course_root(), private_labs());
    if (app_.get_subcommands().empty()) return cli::learn(course, options_, once_);
    if (app_.count("--answers") + app_.count("--backend") + app_.count("--once") > 0) {
      throw cli::Error("options go after the command, as in ./course check --answers starter");
    }
    return actions_.at(app_.get_subcommands().front())(course);
  }

 private:
  using Action = std::function<int(const Course&)>;

  std::vector<cli::fs::path> private_labs() const {
    std::vector<cli::fs::path> folders;
    if (!labs_.empty()) folders.emplace_back(labs_);
    if (grade_.assignment.empty()) return folders;
    if (auto named = cli::labs_of_assignment(grade_.assignment); !named.empty()) {
      folders.push_back(std::move(named));
    }
    return folders;
  }

  void add_labs(CLI::App& command) {
    add(command, "--labs", labs_, "DIR", "A private folder of labs");
  }

  CLI::App& add_command(const std::string& name, const std::string& description, Action action) {
    CLI::App* command = app_.add_subcommand(name, description);
    command->group("Commands");
    actions_[command] = std::move(action);
    return *command;
  }

  template <class Value>
  static CLI::Option* add(CLI::App& command, const char* name, Value& value, const char* type,
                          const std::string& help) {
    return command.add_option(name, value, help)->type_name(type);
  }

  static void add_answers(CLI::App& command, cli::AnswerOptions& options, const char* fallback) {
    add(command, "--answers", options.answers, "DIR",
        cli::concat("A folder laid out like starter/ (default: ", fallback, ')'));
  }

  static void add_backend(CLI::App& command, std::string& backend) {
    const auto known = [](const std::string& name) {
      const Strings names{"auto", "gpu", "emulator"};
      if (cli::is_among(name, names)) return std::string();
      return cli::concat("'", name, "' is not auto, gpu or emulator.", cli::suggest(name, names));
    };
    add(command, "--backend", backend, "B", "auto (the default), gpu or emulator")->check(known);
  }

  static void add_number(CLI::App& command, const char* name, std::string& value,
                         const char* help) {
    add(command, name, value, "N", help)->check([](const std::string& text) {
      const bool digits = !text.empty() && text.find_first_not_of("0123456789") == text.npos;
      return digits && text.size() < 20 ? ""
                                        : "'" + text + "' is not a whole number of up to 19 digits";
    });
  }

  void add_student_commands() {
    auto& list = add_command(
        "list", "List the chapters and exercises, with your progress",
        [this](const Course& course) { return cli::list(course, check_.json, options_); });
    list.add_flag("--json", check_.json, "Print JSON");
    add_answers(list, options_, "answers");
    add_labs(list);

    auto& check = add_command("check", "Test answers and explain what is wrong",
                              [this](const Course& course) { return cli::check(course, check_); });
    auto* names = check.add_option("names", check_.names,
                                   "Exercises or chapters (default: your current exercise)");
    check.add_flag("--all", check_.all, "Check every exercise")->excludes(names);
    add_answers(check, check_, "answers");
    add_backend(check, check_.backend);
    check.add_flag("--json", check_.json, "Print JSON");
    add_labs(check);
    check.add_option("--keep", check_.keep)->group("");

    auto& hint = add_command("hint", "Show one more hint each time", [this](const Course& course) {
      return cli::hint(course, name_, options_);
    });
    hint.add_option("name", name_, "An exercise (default: your current one)");
    add_answers(hint, options_, "answers");

    add_command("skip", "Leave the current exercise for later, or go to any other",
                [this](const Course& course) { return cli::skip(course, name_); })
        .add_option("name", name_, "The exercise or chapter to go to (default: the next)");

    add_command("reset", "Start an exercise again, keeping a backup of your answer",
                [this](const Course& course) { return cli::reset(course, name_); })
        .add_option("name", name_, "An exercise (default: your current one)");

    auto& solution = add_command("solution", "Show the reference solution beside your answer",
                                 [this](const Course& course) {
                                   return cli::solution(course, name_, options_, confirmed_);
                                 });
    solution.add_option("name", name_, "An exercise (default: your current one)");
    solution.add_flag("-y,--yes", confirmed_, "Do not ask, even if your answer has not passed");
    add_answers(solution, options_, "answers");

    add_command("doctor", "Report compilers, Toolkit, driver and GPU, with remedies",
                [](const Course& course) {
                  return cli::run_attached({{"bash", course.root() / "setup/doctor.sh"}}).status;
                });

    auto& demo = add_command(
        "demo", "Run an exercise at full size and write its picture or text",
        [this](const Course& course) { return cli::demo(course, name_, options_, out_); });
    demo.add_option("name", name_, "An exercise")->required();
    add_answers(demo, options_, "answers");
    add_backend(demo, options_.backend);
    add(demo, "--out", out_, "DIR", "Where to write (default: pictures)");
  }

  void add_program_options(CLI::App& command) {
    const auto add_repeated = [&](const char* flag, Strings& values, const char* type,
                                  const char* help) {
      add(command, flag, values, type, help)->allow_extra_args(false);
    };
    add_repeated("-I", program_.includes, "DIR", "A folder of headers");
    add_repeated("-D", program_.definitions, "NAME[=VALUE]", "A macro");
    add_repeated("-L", program_.library_folders, "DIR", "A folder of libraries");
    add_repeated("-l", program_.libraries, "NAME", "A library to link");
    add(command, "--machine", program_.machine, "NAME",
        "Emulator: a machine from emulator/machines/");
    add_number(command, "--seed", program_.seed, "Emulator: chooses the order of the blocks");
    add_number(command, "--max-steps", program_.max_steps,
               "Emulator: when a kernel counts as endless");
  }

  void add_run() {
    auto& run =
        add_command("run", "Build and run any CUDA program; its arguments go after --",
                    [this](const Course& course) { return cli::run_program(course, program_); });
    run.add_option("files", program_.files, "Its .cu and .cpp files")->required();
    add_backend(run, program_.backend);
    add_program_options(run);
    add(run, "--report", program_.report, "FILE", "Emulator: write findings and launches as JSON");
    run.add_flag("--profile", program_.profile, "Emulator: print counters beside the source");
    run.add_flag("--estimate", program_.estimate, "Emulator: estimate each launch's time on a GPU");
    run.add_flag("--sample", program_.sample, "Estimate from a few blocks; the results are wrong")
        ->needs("--estimate")
        ->excludes("--profile");
    add(run, "--library", program_.shared_library, "FILE.so", "Build a library for Python instead")
        ->excludes("--machine", "--seed", "--max-steps", "--report", "--profile", "--estimate");
  }

  void add_trace() {
    auto& trace =
        add_command("trace", "Write a web page that steps through what each thread did",
                    [this](const Course& course) { return cli::trace(course, program_, trace_); });
    trace.add_option("what", program_.files,
                     "An exercise (default: your current one), or a program's files");
    add(trace, "--out", trace_.out, "FILE", "The page (default: NAME.trace.html)");
    add(trace, "--answers", trace_.answers, "DIR", "Exercise: a folder laid out like starter/");
    add(trace, "--test", trace_.test, "TEST",
        "Exercise: the test to run (default: the first that fails)");
    add_backend(trace, program_.backend);
    trace.get_option("--backend")->description("auto or emulator; a GPU cannot be traced");
    add_program_options(trace);
  }

  void add_submit() {
    auto& submit =
        add_command("submit", "Pack your answers into a zip file", [this](const Course& course) {
          return cli::submit(course, check_.names, options_.answers, out_);
        });
    submit.add_option("names", check_.names, "Exercises or chapters (default: all)");
    add_answers(submit, options_, "answers");
    add(submit, "--out", out_, "ZIP", "The file (default: submission.zip)");
  }

  void add_notebook() {
    auto& notebook =
        add_command("notebook", "Write a chapter as a notebook for Jupyter and Colab",
                    [this](const Course& course) { return cli::notebook(course, notebook_); });
    notebook.add_option("chapter", notebook_.chapter, "Its name or number")->required();
    add(notebook, "--out", notebook_.out, "FILE", "A new file (default: CHAPTER.ipynb)");
    add(notebook, "--repository", notebook_.repository, "URL",
        "Where Colab clones the course from (default: this checkout's remote)");
  }

  void add_assignment(CLI::App& command) {
    add(command, "--assignment", grade_.assignment, "FILE", "A TOML file; see docs/instructors.md");
    add(command, "--only", grade_.only, "NAME", "Exercises or chapters (default: all)");
    add_labs(command);
  }

  void add_class_commands() {
    const auto add_grading = [&](CLI::App& command) {
      add_assignment(command);
      add_number(command, "--seed", grade_.seed, "Chooses the tests' data; keep it private");
      add(command, "--visibility", grade_.visibility, "WHEN",
          "When Gradescope shows results (default: visible)")
          ->check(CLI::IsMember({"visible", "after_due_date", "after_published", "hidden"}));
    };

    auto& grade = add_command("grade", "Grade a whole class",
                              [this](const Course& course) { return cli::grade(course, grade_); });
    add(grade, "submissions", grade_.submissions, "PATH",
        "A Canvas or Moodle zip, or a folder with a folder or zip for each student")
        ->required();
    add(grade, "--out", grade_.out, "DIR", "Where to write the grades")->required();
    add_grading(grade);
    add(grade, "--roster", grade_.roster, "CSV", "A class list, or Canvas's gradebook");
    add(grade, "--worksheet", grade_.worksheet, "CSV", "Moodle's grading worksheet")
        ->excludes("--roster");
    add(grade, "--grade-column", grade_.grade_column, "HEADING",
        "The worksheet's or gradebook's column of grades (default: found)");
    grade.add_flag("--overwrite-grades", grade_.overwrite_grades,
                   "Also replace the grades in it that were given by hand");
    add(grade, "--groups", grade_.groups, "CSV", "Who is in which group, for group work");
    add(grade, "--adjustments", grade_.adjustments, "CSV",
        "Students' points, extension_days, excused, comment or submitted");
    add(grade, "--forget", grade_.forget, "NAME", "Drop these students' earlier results");
    add(grade, "--encoding", grade_.encoding, "NAME",
        "Of the CSV files, such as windows-1250 (default: the likeliest)");
    add(grade, "--name-encoding", grade_.name_encoding, "NAME",
        "Of file names that are not UTF-8, such as GBK (default: cp850)");
    add(grade, "--layout", grade_.layout, "L", "How the submissions are named (default: auto)")
        ->check(CLI::IsMember({"auto", "canvas", "moodle", "folders"}));
    add(grade, "--student", grade_.student, "NAME", "PATH is the work of this one student")
        ->excludes("--layout");
    add(grade, "--gradescope-results", grade_.gradescope_results, "FILE",
        "Also write that student's results for Gradescope")
        ->needs("--student");
    auto* unsafe = grade.add_flag("--no-sandbox", grade_.no_sandbox,
                                  "Let students' code see your files and the network");
    add(grade, "--user", grade_.user, "NAME", "For root: run students' code as this user")
        ->needs(unsafe);

    auto& handout =
        add_command("handout", "Write a release for students, without solutions",
                    [this](const Course& course) { return cli::handout(course, grade_, out_); });
    add(handout, "folder", out_, "DIR", "A new or empty folder")->required();
    add_assignment(handout);

    auto& gradescope = add_command(
        "gradescope", "Write an autograder for Gradescope", [this](const Course& course) {
          return cli::gradescope(course, grade_, out_, grade_.visibility);
        });
    add(gradescope, "zip", out_, "ZIP", "The file to write")->required();
    add_grading(gradescope);

    auto& scaffold =
        add_command("new", "Start an exercise or a lab of your own", [this](const Course& course) {
          if (chapter_ == "lab") return cli::new_lab(course, name_, out_);
          if (!out_.empty()) throw cli::Error("--labs is for ./course new lab NAME.");
          return cli::new_exercise(course, chapter_, name_);
        });
    scaffold
        .add_option("chapter", chapter_,
                    "A chapter, a new one such as 50_my_lab, or lab for a whole program")
        ->required();
    scaffold.add_option("name", name_, "Letters, digits and _")->required();
    add(scaffold, "--labs", out_, "DIR", "The folder that takes a lab (default: labs)");
  }

  void add_project_commands() {
    auto& docs =
        add_command("docs", "Build the course as a web site", [this](const Course& course) {
          return refresh_ ? cli::refresh_docs(course, chapters_) : cli::build_docs(course, out_);
        });
    auto* refresh = docs.add_flag("--refresh", refresh_,
                                  "Instead, update the lessons' listings, outputs and figures");
    docs.add_option("chapters", chapters_, "The chapters to refresh (default: everything)")
        ->needs(refresh);
    add(docs, "--out", out_, "DIR", "Where to build it; the site is DIR/html")->excludes(refresh);

    auto& verify = add_command("verify", "Test the course itself", [this](const Course& course) {
      return cli::verify(course, verify_);
    });
    verify.add_option("names", verify_.names,
                      "Exercises or chapters (default: all, with unit tests)");
    add_backend(verify, verify_.backend);
    add_labs(verify);
    verify.add_flag("--wrong-answers", verify_.wrong_answers,
                    "Also: known wrong answers fail for their stated reason");
    verify.add_flag("--alternatives", verify_.alternatives,
                    "Also: second correct answers earn full marks");
    verify.add_flag("--mutants", verify_.mutants,
                    "Also: the tests catch mechanical changes to the solutions (slow)");
    verify.add_flag("--nvcc", verify_.nvcc, "Also: every course file compiles with nvcc");
    verify.add_flag("--sanitizer", verify_.sanitizer,
                    "Also, on a GPU: solutions are clean under compute-sanitizer");
    verify.add_flag("--emulator-tests", verify_.emulator_tests, "Also: the emulator's own tests");
    verify.add_flag("--demos", verify_.demos, "Also: every demo writes its result");
    verify.add_flag("--no-basics", verify_.no_basics,
                    "Leave out solutions, starters, examples, lessons and unit tests");
    verify.add_flag("--warnings-as-errors", verify_.warnings_as_errors,
                    "Fail a solution or an example that draws a compiler warning");

    auto& bench =
        add_command("bench", "Time kernels on this machine's GPU, or estimate their times",
                    [this](const Course& course) {
                      return cli::bench(course, check_.names, options_, out_, program_.estimate);
                    });
    bench.add_option("names", check_.names, "Exercises or ladders (default: all)");
    add_answers(bench, options_, "solutions");
    add_backend(bench, options_.backend);
    bench.add_flag("--estimate", program_.estimate, "Estimate, even with a GPU or with no names");
    add(bench, "--out", out_, "FILE", "The results (default for solutions: docs/results/gpu.json)");
  }

  std::string describe_stray_word() const {
    const bool in_command = !app_.get_subcommands().empty();
    const CLI::App& scope = in_command ? *app_.get_subcommands().front() : app_;
    const std::string word = app_.remaining(true).front();
    const std::string help =
        cli::concat(" See ./course ", in_command ? scope.get_name() + ' ' : "", "--help.");
    Strings known;
    if (cli::starts_with(word, "-")) {
      for (const CLI::Option* option : scope.get_options()) known.push_back(option->get_name());
      return cli::concat("there is no option ", word, '.', cli::suggest(word, known), help);
    }
    if (in_command) return cli::concat("did not expect '", word, "'.", help);
    for (const auto& action : actions_) known.push_back(action.first->get_name());
    return cli::concat("there is no command '", word, "'.", cli::suggest(word, known), help);
  }

  CLI::App app_;
  std::map<const CLI::App*, Action> actions_;
  cli::AnswerOptions options_;
  cli::CheckOptions check_;
  cli::ProgramOptions program_;
  cli::TraceOptions trace_;
  cli::NotebookOptions notebook_;
  cli::VerifyOptions verify_;
  cli::GradeOptions grade_;
  std::string chapter_;
  std::string name_;
  std::string labs_;
  std::string out_;
  Strings chapters_;
  bool once_ = false;
  bool confirmed_ = false;
  bool refresh_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  // Set anew, it no longer shows in /proc, where an answer could look.
  if (const std::string seed = wbw::take_variable("COURSE_SEED"); !seed.empty()) {
    setenv("COURSE_SEED", seed.c_str(), 1);
  }
  try {
    return CommandLine().run(Strings(argv + 1, argv + argc));
  } catch (const std::exception& error) {
    std::cout.flush();
    std::cerr << "course: " << error.what() << '\n';
    return cli::kCannotRun;
  }
}
