/// @file
/// The commands, with their arguments as plain data. Each returns its exit status.
#pragma once

#include <string>
#include <vector>

namespace cli {

class Course;

/// Whose answers to use, and where to run them.
struct AnswerOptions {
  std::string answers;  ///< Empty for the command's default.
  std::string backend = "auto";
};

int learn(const Course& course, const AnswerOptions& options, bool once);

int list(const Course& course, bool json, const AnswerOptions& options);

struct CheckOptions : AnswerOptions {
  std::vector<std::string> names;
  bool all = false;
  bool json = false;
  std::string keep;  ///< For ctest: a file for the first exercise's score.
};
int check(const Course& course, const CheckOptions& options);

// For these, an empty `name` means the current exercise.
int hint(const Course& course, const std::string& name, const AnswerOptions& options);
int reset(const Course& course, const std::string& name);
int solution(const Course& course, const std::string& name, const AnswerOptions& options,
             bool confirmed);

/// Moves to an exercise or a chapter or, if `destination` is empty, past the current exercise.
int skip(const Course& course, const std::string& destination);

int demo(const Course& course, const std::string& name, const AnswerOptions& options,
         const std::string& out);

struct ProgramOptions {
  std::vector<std::string> files;
  std::vector<std::string> includes;
  std::vector<std::string> definitions;
  std::vector<std::string> library_folders;
  std::vector<std::string> libraries;
  std::vector<std::string> arguments;
  std::string backend = "auto";
  std::string machine;
  std::string seed;
  std::string max_steps;
  std::string report;
  std::string shared_library;  ///< A file to build, instead of running anything.
  std::string trace;           ///< A file for the emulator's events.
  bool profile = false;
  bool estimate = false;
  bool sample = false;
};
int run_program(const Course& course, const ProgramOptions& options);

struct TraceOptions {
  std::string answers;
  std::string test;
  std::string out;
};
/// The files of `program` may instead be the name of an exercise, or none for the current one.
int trace(const Course& course, const ProgramOptions& program, const TraceOptions& options);

int submit(const Course& course, const std::vector<std::string>& names, const std::string& answers,
           const std::string& out);

/// What is set for a class: a file, or the parts of one. The parts override the file.
struct AssignmentOptions {
  std::string assignment;
  std::vector<std::string> only;
  std::string seed;
};

struct GradeOptions : AssignmentOptions {
  std::string submissions;
  std::string out;
  std::string layout = "auto";
  std::string student;
  std::string roster;
  std::string worksheet;
  std::string groups;
  std::string adjustments;
  std::vector<std::string> forget;
  std::string grade_column;
  std::string encoding;
  std::string name_encoding;
  std::string user;
  std::string gradescope_results;
  std::string visibility = "visible";
  bool overwrite_grades = false;
  bool no_sandbox = false;
};
// These three are in grading/, which only course-grader is linked with.
int grade(const Course& course, const GradeOptions& options);
int handout(const Course& course, const AssignmentOptions& options, const std::string& out);
int gradescope(const Course& course, const AssignmentOptions& options, const std::string& out,
               const std::string& visibility);

int new_exercise(const Course& course, const std::string& chapter, const std::string& name);
/// `labs` is the folder that takes it; empty for labs/.
int new_lab(const Course& course, const std::string& name, const std::string& labs);

struct VerifyOptions {
  std::vector<std::string> names;
  std::string backend = "auto";
  bool wrong_answers = false;
  bool alternatives = false;
  bool mutants = false;
  bool nvcc = false;
  bool sanitizer = false;
  bool demos = false;
  bool emulator_tests = false;
  bool no_basics = false;
  bool warnings_as_errors = false;
};
int verify(const Course& course, const VerifyOptions& options);

int refresh_docs(const Course& course, const std::vector<std::string>& chapters);
int build_docs(const Course& course, const std::string& out);

struct NotebookOptions {
  std::string chapter;
  std::string out;
  std::string repository;  ///< Empty for the checkout's remote.
};
int notebook(const Course& course, const NotebookOptions& options);

int bench(const Course& course, const std::vector<std::string>& names, const AnswerOptions& options,
          const std::string& out, bool estimates);

}  // namespace cli
