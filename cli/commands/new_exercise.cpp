#include <algorithm>
#include <cctype>
#include <iomanip>
#include <iostream>

#include "commands/commands.hpp"
#include "common/error.hpp"
#include "model/course.hpp"

namespace cli {
namespace {

// An existing chapter's name, or that of a new one such as 50_my_lab.
std::string chapter_named(const Course& course, const std::string& given) {
  const bool could_be_new = is_word(given) && given.size() > 3 &&
                            given.find_first_not_of("0123456789") == 2 && given[2] == '_';
  const auto& chapters = course.chapters();
  const auto has_number = [&](const Chapter& one) {
    return !one.gives_way && starts_with(one.name, given.substr(0, 3));
  };
  if (could_be_new && std::none_of(chapters.begin(), chapters.end(), has_number)) return given;
  const std::string advice = " A new chapter needs a free number and a name, as in 50_my_lab.";
  try {
    const Selection selection = course.select({given});
    if (!selection.chapters.empty()) return selection.chapters[0]->name;
  } catch (const Error& error) {
    throw Error(error.what() + advice);
  }
  throw Error(concat('\'', given, "' is an exercise, not a chapter.", advice));
}

std::string as_title(const std::string& name) {
  std::string title = replace_all(name, "_", " ");
  title[0] = static_cast<char>(std::toupper(title[0]));
  return title;
}

void require_free_name(const Course& course, const std::string& name) {
  if (!is_word(name) || std::isalpha(name[0]) == 0) {
    throw Error("an exercise's name starts with a letter, and holds only letters, digits and _.");
  }
  for (const auto& other : course.exercises()) {
    if (other.name != name) continue;
    throw Error(
        concat(other.lab ? "labs/" : other.chapter, " already has an exercise ", name, '.'));
  }
}

std::string filled_in(const fs::path& pattern, const std::string& name) {
  return replace_all(replace_all(read_text(pattern), "@NAME@", name), "@TITLE@", as_title(name));
}

}  // namespace

int new_lab(const Course& course, const std::string& name, const std::string& labs) {
  require_free_name(course, name);
  const fs::path folder = (labs.empty() ? course.root() / "labs" : full_path(labs)) / name;
  if (fs::exists(folder)) throw Error(shown_path(folder) + " is in the way. Nothing was written.");
  std::cout << "A small lab that works, for you to make into your own:\n";
  const fs::path patterns = course.root() / "cli/templates/lab";
  for (const auto& pattern : files_below(patterns)) {
    const std::string file = pattern.lexically_relative(patterns).replace_extension();
    const fs::path path = folder / replace_all(file, "NAME", name);
    create_file(path, filled_in(pattern, name));
    std::cout << "  " << shown_path(path) << '\n';
  }
  std::cout << "docs/instructors/labs.md explains each file. To prove them:\n  ./course verify "
            << name << (labs.empty() ? "" : concat(" --labs ", std::quoted(labs))) << '\n';
  return kAllWell;
}

int new_exercise(const Course& course, const std::string& chapter, const std::string& name) {
  require_free_name(course, name);
  Exercise exercise;
  exercise.name = name;
  exercise.chapter = chapter_named(course, chapter);
  for (const auto& other : course.exercises()) {
    if (other.chapter == exercise.chapter) exercise.order = std::max(exercise.order, other.order);
  }

  const std::vector<std::pair<const char*, fs::path>> files{
      {"task.hpp", exercise.header()},
      {"starter.cu", exercise.main_file("starter")},
      {"solution.cu", exercise.main_file("solutions")},
      {"wrong.toml", exercise.wrong_answers()},
      {"tests.cpp", exercise.tests()},
      {"manifest.toml", exercise.manifest()}};
  for (const auto& file : files) {
    if (!fs::exists(course.root() / file.second)) continue;
    throw Error(file.second.string() + " is in the way. Nothing was written.");
  }
  const auto create = [&](const fs::path& file, const std::string& text) {
    if (create_file(course.root() / file, text)) std::cout << "  " << file.string() << '\n';
  };
  std::cout << "A small exercise that works, for you to make into your own:\n";
  for (const auto& [pattern, file] : files) {
    const std::string text =
        filled_in(course.root() / "cli/templates/exercise" / concat(pattern, ".in"), name);
    create(file, replace_all(text, "@ORDER@", concat(exercise.order + 1)));
  }
  const std::string topic = exercise.chapter.substr(exercise.chapter.find('_') + 1);
  create(Chapter{exercise.chapter, "", {}}.lesson(),
         concat("# Chapter ", std::atoi(exercise.chapter.c_str()), ": ", as_title(topic), '\n'));
  std::cout << "docs/adding_an_exercise.md explains each file. To prove them:\n  ./course verify "
            << name << " --wrong-answers\n";
  return kAllWell;
}

}  // namespace cli
