// What a build of the tool does for the commands that it lacks: it passes them to a fuller one.
#include <unistd.h>

#include "base/files.hpp"
#include "commands/commands.hpp"
#include "common/error.hpp"
#include "lab/run_lab.hpp"
#include "model/task.hpp"

namespace cli {
namespace {

[[noreturn]] void become(const char* name) {
  const fs::path tool = fs::read_symlink("/proc/self/exe").replace_filename(name);
  std::string words = read_bytes("/proc/self/cmdline");
  std::vector<char*> arguments;
  for (std::size_t at = 0; at < words.size(); at = words.find('\0', at) + 1) {
    arguments.push_back(&words[at]);
  }
  arguments.push_back(nullptr);
  execv(tool.c_str(), arguments.data());
  throw Error("this command needs " + tool.string() +
              ". ./course builds it, unless COURSE_TOOL_BINARY is set.");
}

}  // namespace

fs::path labs_of_assignment(const fs::path&) { become("course-grader"); }
int grade(const Course&, const GradeOptions&) { become("course-grader"); }
int handout(const Course&, const AssignmentOptions&, const std::string&) {
  become("course-grader");
}
int gradescope(const Course&, const AssignmentOptions&, const std::string&, const std::string&) {
  become("course-grader");
}

#ifdef COURSE_FOR_STUDENTS
int bench(const Course&, const Strings&, const AnswerOptions&, const std::string&, bool) {
  become("course");
}
int build_docs(const Course&, const std::string&) { become("course"); }
int new_exercise(const Course&, const std::string&, const std::string&) { become("course"); }
int new_lab(const Course&, const std::string&, const std::string&) { become("course"); }
int notebook(const Course&, const NotebookOptions&) { become("course"); }
int refresh_docs(const Course&, const Strings&) { become("course"); }
int verify(const Course&, const VerifyOptions&) { become("course"); }

// A course that has a lab is handed over as it is read, so the others are never reached.
void read_lab(Exercise&) { become("course"); }
std::vector<TaskPart> task_of_lab(const Lab&) { become("course"); }
std::vector<Result> run_labs(const Build&, const std::vector<Attempt>&, const RunOptions&) {
  become("course");
}
#endif

}  // namespace cli
