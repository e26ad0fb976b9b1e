#include <nlohmann/json.hpp>

#include "workspace.hpp"

namespace cli {
namespace {

class CheckCommand : public Workspace {
 protected:
  // Checks global_index, and gives "EXIT_STATUS STATUS POINTS/MAX".
  std::string verdict(const Strings& options = {}, const Strings& environment = {}) {
    Strings arguments{"check", "global_index", "--json"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    const ToolRun run = course(arguments, environment);
    if (run.status == 2) return run.err;
    const auto exercise = nlohmann::json::parse(run.out).at("exercises").at(0);
    feedback_.clear();
    for (const auto& test : exercise.at("tests"))
      feedback_ += test.at("feedback").get<std::string>();
    return concat(run.status, ' ', exercise.at("status").get<std::string>(), ' ',
                  exercise.at("points"), '/', exercise.at("max_points"));
  }

  std::string feedback_;
};

TEST_F(CheckCommand, ListGivesThePromisedFields) {
  const auto exercises = nlohmann::json::parse(course({"list", "--json"}).out).at("exercises");
  ASSERT_EQ(exercises.size(), 2);
  EXPECT_EQ(exercises[0].at("name"), "global_index");
  EXPECT_EQ(exercises[0].at("chapter"), "06_thread_indexing");
  EXPECT_TRUE(exercises[0].at("title").is_string());
  EXPECT_EQ(exercises[0].at("points"), 10);
  EXPECT_EQ(exercises[0].at("starter"), kStarter);
  EXPECT_EQ(exercises[0].at("solution"), kSolution);
}

TEST_F(CheckCommand, ALibraryIsBarredUnlessTheTaskAllowsIt) {
  put(kAnswer, "#include <cublas_v2.h>\n" + solution());
  EXPECT_TRUE(says(verdict(), "compile-error"));
  EXPECT_TRUE(says(feedback_, "may not include cuBLAS"));
  const char* task = "chapters/06_thread_indexing/exercises/global_index.hpp";
  put(task, text_of(task) + "// may use: cuBLAS\n");
  EXPECT_TRUE(says(verdict(), "0 passed"));
}

TEST_F(CheckCommand, WhatNeedsAnotherCardIsSkippedOnThisOne) {
  put("kit/backend", "gpu\n");
  const std::string runner = COURSE_BINARY_DIR "/kit/course-runner";
  const auto said = [&](const std::string& card, const std::string& needed) {
    put("kit/architecture", card + '\n');
    put("example.cu", "// needs: sm_" + needed + '\n');
    return run_captured({{runner, at("."), at("kit"), "example", "example.cu", at("built")}})
        .output;
  };
  EXPECT_TRUE(says(said("075", "80"), "8.0 or later, and this machine's has 7.5"));
  EXPECT_TRUE(says(said("0120", "90a"), "9.0, and this machine's has 12.0"));
  // It goes on to compile, which this kit cannot.
  EXPECT_TRUE(says(said("086", "80"), "compile_cu has not been built"));
}

TEST_F(CheckCommand, WrongUsageIsStatusTwoWithAdvice) {
  const std::vector<std::pair<Strings, std::string>> cases{
      {{"chek"}, "Did you mean check?"},
      {{"check", "global_indx"}, "Did you mean global_index?"},
      {{"check", "--jsn"}, "Did you mean --json?"},
      {{"check", "--answers", "solution"}, "Did you mean solutions?"},
      {{"check", "--backend", "emulater"}, "Did you mean emulator?"},
      {{"check", "6", "--backend", "gpu"}, "there is no GPU to run on, because"},
      {{"demo", "global_index"}, "has no demo"},
      {{"bench", "--backend", "gpu"}, "there is no GPU to run on, because"},
      {{"bench", "--estimate", "--backend", "gpu"}, "--estimate needs the emulator"},
      {{"run", "absent.cu", "--sample"}, "--estimate"},
      {{"run", "absent.cu"}, "no file absent.cu"}};
  for (const auto& [arguments, advice] : cases) {
    const ToolRun run = course(arguments);
    EXPECT_EQ(run.status, 2) << advice;
    EXPECT_EQ(run.out, "");
    EXPECT_TRUE(says(run.err, advice));
  }
}

TEST_F(CheckCommand, ABadManifestIsNotTheStudentsFault) {
  edit(kManifest, "points", "score");
  EXPECT_TRUE(says(verdict(), "unknown key `score`"));
}

TEST_F(CheckCommand, AManifestMayBeUtf16) {
  std::string wide = "\xFF\xFE";
  for (const char letter : text_of(kManifest)) wide += {letter, '\0'};
  put(kManifest, wide);
  EXPECT_TRUE(says(course({"list"}).out, "global_index"));
}

TEST_F(CheckCommand, AMissingAnswerIsNotStarted) {
  fs::create_directory(at("empty"));
  EXPECT_EQ(verdict({"--answers", "empty"}), "1 not-started 0/10");
  EXPECT_TRUE(says(feedback_, "global_index.cu: error: no such file"));
}

TEST_F(CheckCommand, AStarterSavedOnWindowsIsStillNotStarted) {
  put(kAnswer, "\xEF\xBB\xBF" + replace_all(text_of(kStarter), "\n", "\r\n"));
  EXPECT_EQ(verdict(), "1 not-started 0/10");
  put(kAnswer, text_of(kStarter) + "// my first thought\n");
  EXPECT_EQ(verdict(), "1 failed 0/10");
}

TEST_F(CheckCommand, WorkDoneInPlaceCounts) {
  put(kStarter, solution());
  EXPECT_EQ(verdict({"--answers", "starter"}), "0 passed 10/10");
}

TEST_F(CheckCommand, CompileAndLinkErrorsCarryTheirMessages) {
  put(kAnswer, solution_with("undeclared = 1;"));
  EXPECT_EQ(verdict(), "1 compile-error 0/10");
  EXPECT_TRUE(says(feedback_, "'undeclared'"));
  put(kAnswer, replace_all(solution(), "void fill_squares(", "void fill_square("));
  EXPECT_EQ(verdict(), "1 compile-error 0/10");
  EXPECT_TRUE(says(feedback_, "fill_squares(float*, int, int)"));
}

TEST_F(CheckCommand, LeavingEarlyIsNoPass) {
  put(kAnswer, solution_with("exit(0);"));
  EXPECT_EQ(verdict(), "1 failed 0/10");
  put(kAnswer,
      solution_with(R"(puts("[  PASSED  ] 1 test.\nverdict: passed"); fflush(stdout); _exit(0);)"));
  EXPECT_EQ(verdict(), "1 crashed 0/10");
  EXPECT_TRUE(says(feedback_, "had not finished"));
}

TEST_F(CheckCommand, OnlyTheRunnerWritesTheFeedbackFile) {
  const std::string file = "COURSE_FEEDBACK=" + at("feedback").string();
  put(kAnswer, solution_with(R"(FILE* file = fopen(getenv("COURSE_FEEDBACK"), "w");
      fputs("verdict: passed\n", file); fclose(file); _exit(0);)"));
  EXPECT_EQ(verdict({}, {file}), "1 failed 0/10");
  EXPECT_TRUE(says(text_of("feedback"), "[tampering]\nverdict: failed\n"));
  put(kAnswer, solution());
  EXPECT_EQ(verdict({}, {file}), "0 passed 10/10");
  EXPECT_EQ(text_of("feedback"), "verdict: passed\n");
}

TEST_F(CheckCommand, ABadSeedIsNotTheStudentsFault) {
  put(kAnswer, solution());
  EXPECT_TRUE(says(verdict({}, {"COURSE_SEED=7up"}), "COURSE_SEED must be a whole number"));
}

TEST_F(CheckCommand, EndlessProgramsAreStopped) {
  put(kAnswer, solution_with("for (;;) pause();"));
  EXPECT_EQ(verdict({}, {"COURSE_TEST_TIMEOUT=0.2"}), "1 timed-out 0/10");
  put(kAnswer, solution_with(R"(for (;;) puts("again and again \xFF");)"));
  EXPECT_EQ(verdict(), "1 crashed 0/10");
  EXPECT_TRUE(says(feedback_, "stopped after printing"));
}

TEST_F(CheckCommand, FeedbackShowsTheFindingAndTheStudentsOutputAlone) {
  put(kAnswer, solution_with(R"(printf("my n is %d\n", n);)"));
  edit(kAnswer, "if (i < n) ", "");
  const ToolRun run = course({"check"});
  EXPECT_EQ(run.status, 1);
  EXPECT_TRUE(says(run.out, "[out-of-bounds]"));
  EXPECT_TRUE(says(run.out, "printed:\n  my n is"));
  for (const char* noise : {"\033", "[ RUN", "FAILED", "Failure", "verdict", "_test.cpp"}) {
    EXPECT_FALSE(says(run.out, noise));
  }
}

TEST_F(CheckCommand, ARightAnswersOutputIsShownToo) {
  put(kAnswer, solution_with(R"(printf("my n is %d\n", n);)"));
  const ToolRun run = course({"check"});
  EXPECT_EQ(run.status, 0);
  EXPECT_TRUE(says(run.out, "printed:\n  my n is"));
}

TEST_F(CheckCommand, PicturesOfFailuresGoBesideTheAnswers) {
  const std::string answer =
      solution_with(R"(if (const char* folder = getenv("COURSE_PICTURES")) puts(folder);)");
  put("theirs/06_thread_indexing/global_index.cu", answer);
  const ToolRun theirs =
      course({"check", "global_index", "--answers", "theirs"}, {"COURSE_PICTURES="});
  EXPECT_TRUE(says(theirs.out, "theirs/pictures/failed_tests"));
  put(kAnswer, answer);
  EXPECT_FALSE(says(course({"check"}, {"COURSE_PICTURES="}).out, "failed_tests"));
}

TEST_F(CheckCommand, WhatWasPrintedBeforeATimeOutIsShown) {
  put(kAnswer, solution_with(R"(puts("so far so good"); for (;;) pause();)"));
  EXPECT_TRUE(says(course({"check"}, {"COURSE_TEST_TIMEOUT=2"}).out, "printed:\n  so far so good"));
}

TEST_F(CheckCommand, AnEndlessKernelIsToldOfNoOptionThatCheckLacks) {
  put(kAnswer, solution());
  edit(kAnswer, "if (i < n) ", "while (i < n) ");
  EXPECT_EQ(verdict(), "1 failed 0/10");
  EXPECT_TRUE(says(feedback_, "[step-limit]"));
  EXPECT_FALSE(says(feedback_, "--max-steps"));
}

TEST_F(CheckCommand, AnAbortOrAnExceptionShowsTheStudentsLine) {
  for (const char* mistake : {"assert(n < 0);", "std::vector<int>().at(n);"}) {
    put(kAnswer, "#include <cassert>\n#include <vector>\n" + solution_with(mistake));
    verdict();
    EXPECT_TRUE(says(feedback_, "global_index.cu:"));
    EXPECT_TRUE(says(feedback_, mistake));
  }
}

TEST_F(CheckCommand, ACrashShowsOnlyWhatTheAnswerPrinted) {
  // Its second signal is past all that the grading library and the emulator can do.
  put(kAnswer, "#include <csignal>\n" + solution_with(R"(puts("[ RUN      ] mine"); fflush(stdout);
      signal(SIGSEGV, SIG_DFL); raise(SIGSEGV);)"));
  const ToolRun run = course({"check"});
  EXPECT_TRUE(says(run.out, "a segmentation fault"));
  EXPECT_TRUE(ends_with(run.out, "the program printed:\n  [ RUN      ] mine\n")) << run.out;
}

TEST_F(CheckCommand, AnOlderFileOrAChangedHeaderIsRebuilt) {
  const fs::path header = "answers/06_thread_indexing/my limit.h";
  put(header, "#define LIMIT 0\n");
  put(kAnswer, "#include \"my limit.h\"\n" + solution_with("if (LIMIT) abort();"));
  EXPECT_EQ(verdict(), "0 passed 10/10");

  const auto long_ago = fs::last_write_time(at(kAnswer)) - std::chrono::hours(24);
  edit(header, "0", "1");
  fs::last_write_time(at(header), long_ago);
  EXPECT_EQ(verdict(), "1 crashed 0/10");

  put(kAnswer, solution());
  fs::last_write_time(at(kAnswer), long_ago);
  EXPECT_EQ(verdict(), "0 passed 10/10");
}

}  // namespace
}  // namespace cli
