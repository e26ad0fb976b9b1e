// .ci/autograder builds and runs a release. These look at what goes into one.
#include "classroom.hpp"
#include "grading/input/archives.hpp"
#include "grading/likeness/giveaways.hpp"

namespace cli {
namespace {

class Releases : public Classroom {
 protected:
  Releases() {
    put("chapters/06_thread_indexing/secret/global_index_test.cpp", "// private\n");
    put("chapters/06_thread_indexing/hw.toml",
        "format = 1\ntitle = 'HW 1'\nexercises = ['global_index']\nseed = 424242\nprivate_tests = "
        "'secret'\n");
    put("chapters/07_later/lesson.md", "# Chapter 7: Later\n");
    put("my grades.csv", "");
    put(kAnswer, solution());
  }

  // All but the machinery.
  Strings contents(const fs::path& folder) const {
    Strings files;
    for (const auto& file : files_below(at(folder))) {
      const fs::path name = file.lexically_relative(at(folder));
      if (!is_among(*name.begin(), {"cli", "cmake", "common", "emulator", "grading", "runner",
                                    "setup", "support"})) {
        files.push_back(name);
      }
    }
    return files;
  }

  const std::string assignment_ = "chapters/06_thread_indexing/hw.toml";
  const Strings expected_{"README.md",
                          "chapters/06_thread_indexing/exercises/global_index.hpp",
                          kManifest,
                          "chapters/06_thread_indexing/exercises/grid_stride.hpp",
                          kLesson,
                          kStarter,
                          "tests/chapters/06_thread_indexing/global_index_test.cpp"};
};

TEST_F(Releases, AHandoutHoldsNothingPrivate) {
  const ToolRun run = course({"handout", "release", "--assignment", assignment_});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(contents("release"), expected_);
  EXPECT_TRUE(says(text_of("release/README.md"), "# HW 1\n"));

  put("release/notes", "mine");
  EXPECT_TRUE(says(course({"handout", "release"}).err, "is in the way"));
  EXPECT_EQ(text_of("release/notes"), "mine");
}

TEST_F(Releases, AnAutograderKeepsItsSecretsBesideTheCourse) {
  const ToolRun run =
      course({"gradescope", "a.zip", "--assignment", assignment_, "--visibility", "hidden"});
  ASSERT_EQ(run.status, 0) << run.err;
  fs::create_directory(at("source"));
  ASSERT_EQ(run_captured({{"cmake", "-E", "tar", "xf", at("a.zip")}, {}, at("source")}).status, 0);
  EXPECT_EQ(contents("source/course"), expected_);
  EXPECT_EQ(contents("source/private"),
            (Strings{"assignment.toml", "tests/global_index_test.cpp"}));
  EXPECT_TRUE(says(text_of("source/private/assignment.toml"), "424242"));
  EXPECT_TRUE(says(text_of("source/run_autograder"), "--visibility hidden"));
  EXPECT_EQ(access(at("source/run_autograder").c_str(), X_OK), 0);
}

TEST_F(Releases, AHandoutCanLeaveOutTheHints) {
  const std::string settings = "format = 1\ntitle = 'T'\norder = 1\n";
  const std::string rest = "points = 10\n[rules_off]\nall = 'why'\n";
  put("graded.toml", "format = 1\nexercises = [6]\nhints = false\n");
  for (const char* hints :
       {"hints = ['secret', 'é', 'c']  # secret\n",
        "'hints' = [\r\n 'a]',\r\n \"\"\"\r\nsecret\r\n]\"\"\", 'c',\r\n]\r\n"}) {
    put(kManifest, concat(settings, hints, rest));
    fs::remove_all(at("release"));
    const ToolRun run = course({"handout", "release", "--assignment", "graded.toml"});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(text_of(fs::path("release") / kManifest), concat(settings, "hints = []\n", rest));
    EXPECT_TRUE(says(text_of(kManifest), "secret"));
  }
  const Finished hint = run_captured(
      {{COURSE_TOOL_PATH, "hint", "grid_stride"}, {"COURSE_ROOT=" + at("release").string()}});
  EXPECT_EQ(hint.status, 0);
  EXPECT_TRUE(says(hint.output, "grid_stride was set without hints. The lesson is"));

  put("graded.toml", "format = 1\nexercises = [6]\nhints = 'no'\n");
  EXPECT_TRUE(says(course({"handout", "other", "--assignment", "graded.toml"}).err,
                   "graded.toml:3: `hints` must be true or false"));
}

TEST_F(Releases, AHandoutSaysWhatAStarterGivesAway) {
  EXPECT_EQ(course({"handout", "first"}).err, "");
  put("starter/06_thread_indexing/grid_stride.cu", replace_all(solution(), "out", "result"));
  EXPECT_TRUE(says(course({"handout", "second"}).err,
                   "the starter of grid_stride gives away global_index"));
  EXPECT_FALSE(says(course({"handout", "third", "--only", "global_index"}).err, "gives away"));
}

TEST(Giveaways, AreFoundInTheCourseItself) {
  const Course course(COURSE_SOURCE_DIR);
  AssignmentOptions options;
  options.only = {"6", "7"};
  const std::string said = join(giveaways(course.root(), load_assignment(course, options)), "\n");
  EXPECT_TRUE(says(said, "the starter of debug_matrix_add gives away matrix_add"));
  EXPECT_TRUE(says(said, "the starter of julia_fast gives away julia_tiled"));
  EXPECT_TRUE(says(said, "julia.hpp gives away complex_number"));
  EXPECT_FALSE(says(said, "gives away grid_stride"));
}

TEST(Practice, IsSetOnlyByName) {
  const Course course(COURSE_SOURCE_DIR);
  const auto first_of = [&](const Strings& names) {
    AssignmentOptions options;
    options.only = names;
    return load_assignment(course, options).tasks.front().exercise->name;
  };
  EXPECT_EQ(first_of({}), "hello_kernel");
  EXPECT_EQ(first_of({"0", "1"}), "hello_kernel");
  EXPECT_EQ(first_of({"0", "first_guard", "1"}), "first_guard");
}

TEST(Plans, EachWeekLoadsAndGivesNothingAway) {
  const Course course(COURSE_SOURCE_DIR);
  for (const auto& [plan, length] :
       {std::pair{"6_weeks", 6}, {"12_weeks", 12}, {"second_term", 12}}) {
    const auto weeks = entries_of(course.root() / "docs/instructors/plans" / plan);
    EXPECT_EQ(weeks.size(), length);
    const Exercise* last = course.exercises().data();
    for (const auto& week : weeks) {
      AssignmentOptions options;
      options.assignment = week;
      const Assignment assignment = load_assignment(course, options);
      EXPECT_EQ(giveaways(course.root(), assignment), Strings{}) << week;
      EXPECT_GE(assignment.tasks.front().exercise, last) << week << " goes back in the course";
      last = assignment.tasks.back().exercise + 1;
    }
  }
}

TEST_F(Releases, SubmitPacksWorkAndItsHeaders) {
  put("answers/06_thread_indexing/mine.h", "");
  put("answers/06_thread_indexing/a.out", "");
  put("answers/06_thread_indexing/grid_stride.cu",
      text_of("starter/06_thread_indexing/grid_stride.cu"));
  EXPECT_EQ(course({"submit"}).out,
            "Packed 1 answer into submission.zip:\n  global_index\nNot started, and left out:\n  "
            "grid_stride\n");
  Allowance allowance{1 << 20, 100};
  unpack(at("submission.zip"), at("unpacked"), allowance);
  EXPECT_EQ(contents("unpacked"), (Strings{kAnswer, "answers/06_thread_indexing/mine.h"}));

  EXPECT_TRUE(says(course({"submit", "grid_stride"}).err, "no answer to hand in"));
  EXPECT_TRUE(says(course({"submit", "--out", kAnswer}).err, "must end in .zip"));
  EXPECT_EQ(text_of(kAnswer), solution());
}

TEST_F(Releases, NewOverwritesNothing) {
  ASSERT_EQ(course({"new", "6", "my_lab"}).status, 0);
  EXPECT_TRUE(says(text_of("chapters/06_thread_indexing/exercises/my_lab.toml"), "order = 3\n"));
  EXPECT_EQ(text_of(kLesson), "# Chapter 6: Threads\n");
  ASSERT_EQ(course({"new", "20_own_work", "other"}).status, 0);
  EXPECT_EQ(text_of("chapters/20_own_work/lesson.md"), "# Chapter 20: Own work\n");

  put("solutions/06_thread_indexing/draft.cu", "mine");
  const std::vector<std::pair<Strings, std::string>> cases{
      {{"new", "7", "global_index"}, "already has an exercise"},
      {{"new", "6", "../x"}, "starts with a letter"},
      {{"new", "06_other", "x"}, "needs a free number"},
      {{"new", "grid_stride", "x"}, "not a chapter"},
      {{"new", "6", "draft"}, "is in the way"}};
  for (const auto& [arguments, complaint] : cases)
    EXPECT_TRUE(says(course(arguments).err, complaint));
  EXPECT_FALSE(fs::exists(at("starter/06_thread_indexing/draft.cu")));
}

}  // namespace
}  // namespace cli
