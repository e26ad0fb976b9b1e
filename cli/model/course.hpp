#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"
#include "common/answer_files.hpp"
#include "model/lab.hpp"

namespace cli {

/// An exercise, as its manifest describes it. All paths are relative to the course's root, but for
/// those in a lab's folder.
struct Exercise {
  std::string name;
  std::string chapter;  ///< A lab belongs to none, and has its own name here.
  std::string title;
  int order = 0;
  int points = 0;
  Strings hints;
  bool starter_compiles = true;
  bool practice = false;  ///< An assignment holds it only if it names it.
  std::string emulator_only_fault;
  std::string deliberate_fault;
  std::map<std::string, std::string> rules_off;  ///< Their keys, and why.
  /// The names of the files that make up an answer, NAME.cu first.
  Strings files;
  /// Why it cannot be used; empty if it can. One bad manifest leaves the others usable.
  std::string problem;
  std::optional<Lab> lab;  ///< Set if the answer is a whole program.

  fs::path manifest() const { return lab ? lab->manifest() : beside_manifest(".toml"); }
  /// The folder of the headers that come with the task.
  fs::path headers() const { return lab ? lab->given() : header().parent_path(); }
  fs::path header() const { return beside_manifest(".hpp"); }
  fs::path demo() const { return beside_manifest(".demo.cpp"); }
  fs::path tests() const { return fs::path("tests/chapters") / chapter / (name + "_test.cpp"); }
  fs::path wrong_answers() const {
    return fs::path("solutions") / chapter / (name + ".wrong.toml");
  }
  /// Where its files are, in a folder that is flat or laid out like starter/. For a lab, the
  /// course's starter/ and solutions/ stand for its own.
  fs::path folder_in(const fs::path& answers) const;
  fs::path main_file(const fs::path& answers) const { return folder_in(answers) / main_name(); }
  std::string main_name() const { return lab ? files.front() : name + ".cu"; }

 private:
  fs::path beside_manifest(const char* suffix) const {
    return fs::path("chapters") / chapter / "exercises" / (name + suffix);
  }
};

struct Chapter {
  std::string name;   ///< Its folder, such as 05_block_parallelism.
  std::string title;  ///< The lesson's heading, such as "Chapter 5: Block parallelism".
  std::vector<fs::path> examples;
  /// It came after the first release, so an instructor may have used its number, or its exercises'
  /// names. Those keep their meaning.
  bool gives_way = false;

  fs::path folder() const { return fs::path("chapters") / name; }
  fs::path lesson() const { return folder() / "lesson.md"; }
};

/// The part of the course that a command is about, in the course's order.
struct Selection {
  std::vector<const Chapter*> chapters;  ///< Only those that were chosen whole.
  std::vector<const Exercise*> exercises;
  bool everything = false;
};

/// What is on disk below a root. Nothing else lists the chapters or the exercises.
class Course {
 public:
  /// It has the labs in labs/, and those in `private_labs`. @throws Error if one of these has none.
  explicit Course(const fs::path& root, const std::vector<fs::path>& private_labs = {});
  Course(const Course&) = delete;
  Course& operator=(const Course&) = delete;

  const fs::path& root() const { return root_; }
  const std::vector<Chapter>& chapters() const { return chapters_; }
  const std::vector<Exercise>& exercises() const { return exercises_; }
  /// Not for a lab.
  const Chapter& chapter_of(const Exercise& exercise) const;
  /// The chapter's lesson, or what describes a lab.
  fs::path reading_for(const Exercise& exercise) const;

  /// Takes exercises by name or file, and chapters by name or number; none means everything.
  /// @throws Error, with a suggestion, for a name that is neither.
  Selection select(const Strings& names) const;
  /// @throws Error if `name` is not one usable exercise.
  const Exercise& exercise(const std::string& name) const;

  /// COURSE_BUILD_DIR, or build/course.
  fs::path build_folder() const;
  fs::path student_answers() const { return root_ / "answers"; }
  /// The folder that `--answers` means: below the working folder, else below the root.
  fs::path answers_folder(const std::string& given) const;

 private:
  void add_chapter(const fs::path& folder);
  void make_way_for(const std::string& name);
  void add_lab(const fs::path& folder);

  fs::path root_;
  std::vector<Chapter> chapters_;
  std::vector<Exercise> exercises_;
};

/// COURSE_ROOT, else the nearest course above the working folder or above the tool itself.
fs::path find_course_root();

/// @throws Error with the exercise's problem, if it has one.
void require_usable(const Exercise& exercise);

}  // namespace cli
