#include "model/course.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/process.hpp"
#include "common/error.hpp"
#include "model/manifest.hpp"

namespace cli {
namespace {

bool is_course_root(const fs::path& folder) { return fs::exists(folder / "cmake/Chapters.cmake"); }

bool names_chapter(const std::string& word, const Chapter& chapter) {
  if (word == chapter.name) return true;
  const std::string number = chapter.name.substr(0, chapter.name.find('_'));
  return word == number || "0" + word == number;
}

// Lets a name be completed by the shell: answers/05_x/long_vector.cu, chapters/05_x/.
std::string bare_name(const std::string& given) {
  const fs::path path(given);
  const std::string name = path.has_filename() ? path.filename() : path.parent_path().filename();
  return name.substr(0, name.find('.'));
}

Exercise load_exercise(const fs::path& root, const std::string& chapter, const std::string& name) {
  Exercise exercise;
  exercise.name = name;
  exercise.chapter = chapter;
  exercise.files = source_files_of(name, root / "starter" / chapter);
  try {
    if (!is_word(name) || !is_word(chapter)) {
      throw Error(exercise.manifest().string() + ": names may hold only letters, digits and _");
    }
    parse_manifest(read_text(root / exercise.manifest()), exercise);
    for (const auto& file : {exercise.header(), exercise.main_file("starter"), exercise.tests()}) {
      if (!fs::is_regular_file(root / file)) {
        throw Error(concat(exercise.manifest().string(), ": the exercise needs ", file.string()));
      }
    }
  } catch (const Error& error) {
    exercise.problem = error.what();
  }
  return exercise;
}

}  // namespace

std::vector<fs::path> labs_in(const fs::path& folder) {
  if (fs::exists(Lab{folder, ""}.manifest())) return {folder};
  std::vector<fs::path> labs;
  for (const auto& entry : entries_of(folder)) {
    if (fs::exists(Lab{entry, ""}.manifest())) labs.push_back(entry);
  }
  return labs;
}

fs::path Exercise::folder_in(const fs::path& answers) const {
  if (lab && lab->course_root / answers == lab->course_root / "starter")
    return lab->folder / "starter";
  if (lab && lab->course_root / answers == lab->course_root / "solutions")
    return lab->folder / "solution";
  return folder_of_answer(answers, chapter, main_name());
}

Course::Course(const fs::path& root, const std::vector<fs::path>& private_labs)
    : root_(fs::canonical(root)) {
  for (const auto& folder : entries_of(root_ / "chapters")) {
    if (fs::is_directory(folder)) add_chapter(folder);
  }
  for (const auto& lab : labs_in(root_ / "labs")) add_lab(lab);
  for (const auto& folder : private_labs) {
    const auto labs = labs_in(full_path(folder));
    if (labs.empty())
      throw Error(shown_path(folder) + " is not a folder that holds NAME/lab.toml.");
    for (const auto& lab : labs) add_lab(lab);
  }
}

void Course::make_way_for(const std::string& name) {
  const auto must_go = [&](const Exercise& other) {
    return other.name == name && !other.lab && chapter_of(other).gives_way;
  };
  exercises_.erase(std::remove_if(exercises_.begin(), exercises_.end(), must_go), exercises_.end());
}

void Course::add_lab(const fs::path& folder) {
  Exercise exercise;
  exercise.name = exercise.chapter = folder.filename();
  exercise.files = {exercise.name + ".cu"};
  exercise.lab = Lab{folder, root_};
  const std::string manifest = shown_path(exercise.manifest());
  make_way_for(exercise.name);
  for (const auto& other : exercises_) {
    if (other.lab && fs::equivalent(other.lab->folder, folder)) return;
    if (other.name != exercise.name && other.chapter != exercise.name) continue;
    throw Error(concat(manifest, ": the name ", exercise.name, " is taken, by ",
                       shown_path(root_ / other.manifest())));
  }
  try {
    if (!is_word(exercise.name) || std::isalpha(exercise.name[0]) == 0) {
      throw Error(manifest +
                  ": the name of a lab's folder starts with a letter, and holds only letters, "
                  "digits and _");
    }
    read_lab(exercise);
  } catch (const Error& error) {
    exercise.problem = error.what();
  }
  exercises_.push_back(exercise);
}

void Course::add_chapter(const fs::path& folder) {
  Chapter chapter;
  chapter.name = folder.filename();
  const Strings lesson = split_lines(read_text_if_present(root_ / chapter.lesson()));
  const bool titled = !lesson.empty() && starts_with(lesson[0], "# ");
  chapter.title = titled ? trim(lesson[0].substr(2)) : chapter.name;
  chapter.gives_way = is_among("<!-- gives way -->", lesson);
  const auto is_cuda = [](const fs::path& file) { return file.extension() == ".cu"; };
  for (const auto& entry : entries_of(folder / "examples")) {
    const auto inside = entries_of(entry);
    if (is_cuda(entry) || std::any_of(inside.begin(), inside.end(), is_cuda)) {
      chapter.examples.push_back(entry.lexically_relative(root_));
    }
  }
  chapters_.push_back(chapter);

  std::vector<Exercise> own;
  for (const auto& file : entries_of(folder / "exercises")) {
    if (file.extension() != ".toml") continue;
    Exercise exercise = load_exercise(root_, chapter.name, file.stem());
    if (!chapter.gives_way) make_way_for(exercise.name);
    for (const auto& other : exercises_) {
      if (other.name != exercise.name) continue;
      exercise.problem = concat(exercise.manifest().string(), ": ", other.chapter,
                                " already has an exercise of this name");
    }
    const auto has_name = [&](const Exercise& other) { return other.name == exercise.name; };
    if (!chapter.gives_way || std::none_of(exercises_.begin(), exercises_.end(), has_name))
      own.push_back(exercise);
  }
  std::stable_sort(own.begin(), own.end(),
                   [](const Exercise& a, const Exercise& b) { return a.order < b.order; });
  exercises_.insert(exercises_.end(), own.begin(), own.end());
}

const Chapter& Course::chapter_of(const Exercise& exercise) const {
  return *std::find_if(chapters_.begin(), chapters_.end(),
                       [&](const Chapter& chapter) { return chapter.name == exercise.chapter; });
}

fs::path Course::reading_for(const Exercise& exercise) const {
  if (!exercise.lab) return root_ / chapter_of(exercise).lesson();
  return fs::exists(exercise.lab->task()) ? exercise.lab->task() : exercise.manifest();
}

Selection Course::select(const Strings& names) const {
  Strings known;
  for (const auto& exercise : exercises_) known.push_back(exercise.name);
  for (const auto& chapter : chapters_) known.push_back(chapter.name);

  Strings wanted;
  for (const auto& given : names) {
    std::string name = bare_name(given);
    for (const bool gives_way : {false, true}) {
      for (const auto& chapter : chapters_) {
        if (chapter.gives_way == gives_way && names_chapter(name, chapter)) name = chapter.name;
      }
    }
    if (!is_among(name, known)) {
      throw Error(concat("there is no exercise or chapter called '", given, "'.",
                         suggest(name, known), " ./course list shows them all."));
    }
    wanted.push_back(name);
  }

  Selection selection;
  selection.everything = names.empty();
  if (selection.everything) wanted = known;
  for (const auto& chapter : chapters_) {
    if (is_among(chapter.name, wanted)) selection.chapters.push_back(&chapter);
  }
  for (const auto& exercise : exercises_) {
    if (is_among(exercise.name, wanted) || is_among(exercise.chapter, wanted)) {
      selection.exercises.push_back(&exercise);
    }
  }
  return selection;
}

const Exercise& Course::exercise(const std::string& name) const {
  const Selection selection = select({name});
  if (!selection.chapters.empty()) {
    throw Error(concat("'", name, "' is a chapter; name one exercise. ./course list shows them."));
  }
  require_usable(*selection.exercises.front());
  return *selection.exercises.front();
}

fs::path Course::build_folder() const {
  return full_path(environment_variable("COURSE_BUILD_DIR", root_ / "build/course"));
}

fs::path Course::answers_folder(const std::string& given) const {
  if (given.empty()) return student_answers();
  for (const auto& folder : {fs::path(given), root_ / given}) {
    if (fs::is_directory(folder)) return fs::canonical(folder);
  }
  if (full_path(given) == student_answers()) return student_answers();
  throw Error(concat("there is no folder of answers called '", given, "'.",
                     suggest(given, {"answers", "solutions", "starter"})));
}

fs::path find_course_root() {
  if (const std::string named = environment_variable("COURSE_ROOT"); !named.empty()) {
    if (!is_course_root(named))
      throw Error(concat("COURSE_ROOT is ", named, ", which is no course"));
    return named;
  }
  std::error_code unknown;
  for (fs::path folder : {fs::current_path(), fs::read_symlink("/proc/self/exe", unknown)}) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
      if (is_course_root(folder)) return folder;
    }
  }
  throw Error("cannot find the course. Run this inside its folder, or set COURSE_ROOT.");
}

void require_usable(const Exercise& exercise) {
  if (!exercise.problem.empty()) throw Error(exercise.problem);
}

}  // namespace cli
