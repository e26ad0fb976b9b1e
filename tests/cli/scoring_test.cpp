#include "check/attempts.hpp"

#include "check/feedback.hpp"
#include "verify/judgements.hpp"
#include "verify/unit_tests.hpp"
#include "workspace.hpp"

namespace cli {
namespace {

class Scoring : public testing::Test {
 protected:
  Scoring() { exercise_.points = 10; }

  // The first test is required; the others have the weights 1 and 2.
  Result result_of(Status required, Status light, Status heavy, const char* backend = kEmulator) {
    Result result;
    result.exercise = &exercise_;
    result.backends = {backend};
    result.tests = {{{required, "why required"}, "Required", 0, backend},
                    {{light, "why light\nin full"}, "Light", 1, backend},
                    {{heavy, "why heavy\nat length"}, "Heavy", 2, backend}};
    score(result);
    return result;
  }

  static constexpr Status kPass = Status::Passed;
  static constexpr Status kFail = Status::Failed;
  static constexpr Status kSkip = Status::Skipped;
  Exercise exercise_;
};

TEST_F(Scoring, WeightsShareOutThePoints) {
  const Result result = result_of(kPass, kFail, kPass);
  EXPECT_EQ(result.status, kFail);
  EXPECT_DOUBLE_EQ(result.points, 6.67);
  EXPECT_DOUBLE_EQ(result.max_points, 10);
}

TEST_F(Scoring, AFailedRequirementForfeitsEverything) {
  EXPECT_EQ(result_of(kFail, kPass, kPass).points, 0);
}

TEST_F(Scoring, ComputingOnTheHostForfeitsEverything) {
  Result result = result_of(kPass, kFail, kPass);
  result.tests[1].findings = {"unshared-work"};
  score(result);
  EXPECT_DOUBLE_EQ(result.points, 6.67);
  result.tests[1].findings = {"host-computed"};
  score(result);
  EXPECT_EQ(result.points, 0);
}

TEST_F(Scoring, UngradedTestsCountOnNeitherSide) {
  const Result some = result_of(kPass, kPass, kSkip);
  EXPECT_EQ(some.status, kPass);
  EXPECT_DOUBLE_EQ(some.points, 3.33);
  EXPECT_DOUBLE_EQ(some.max_points, 3.33);
  EXPECT_TRUE(says(explain(some), "ungraded  heavy\n            why heavy"));
  EXPECT_EQ(result_of(kPass, kSkip, kSkip).status, kSkip);
}

TEST_F(Scoring, ATestMustPassOnEveryBackEndThatCanRunIt) {
  Result result = result_of(kPass, kPass, kSkip);
  merge(result, result_of(kSkip, kFail, kPass, kGpu));
  EXPECT_EQ(result.tests[0].status, kPass);
  EXPECT_EQ(result.tests[1].backend, kGpu);
  EXPECT_DOUBLE_EQ(result.points, 6.67);
  EXPECT_TRUE(says(summary_line(result), "failed, 6.67 of 10 points (emulator and gpu)"));
}

TEST_F(Scoring, AnOlderCardLeavesTheVerdictToTheEmulator) {
  Result result = result_of(kPass, kPass, kPass);
  Result on_gpu = result_of(kSkip, kSkip, kSkip, kGpu);
  on_gpu.tests[0].findings = {kOtherCard};
  on_gpu.tests[0].feedback = "This needs another GPU.";
  merge(result, on_gpu);
  EXPECT_TRUE(says(summary_line(result), "passed, 10 of 10 points (emulator)"));
  EXPECT_TRUE(says(explain(result), "This needs another GPU."));
}

TEST_F(Scoring, AStarterThatAGpuForgivesEarnsNothing) {
  exercise_.emulator_only_fault = "a race";
  Result result = result_of(kPass, kPass, kPass, kGpu);
  EXPECT_EQ(starter_fault(result), "");
  discount_starter(result, Untouched::Probably);
  EXPECT_EQ(result.status, Status::NotStarted);
  EXPECT_EQ(result.points, 0);
}

TEST_F(Scoring, OnlyTheFirstFailureIsExplainedInFull) {
  const std::string text = explain(result_of(kPass, kFail, kFail));
  EXPECT_TRUE(says(text, "why light\nin full"));
  EXPECT_TRUE(says(text, "why heavy"));
  EXPECT_FALSE(says(text, "at length"));
}

TEST_F(Scoring, VerifyRefusesWhatIsWrongForTheWrongReason) {
  EXPECT_TRUE(says(starter_fault(result_of(kPass, kPass, kFail)), "earns 3.33 points, from Light"));
  EXPECT_TRUE(says(starter_fault(result_of(kPass, kPass, kPass, kGpu)), "passes on a GPU"));
  const WrongAnswer wrong{"slip", "", "", {}, 10, "light in full", {"failed"}};
  EXPECT_EQ(wrong_answer_fault(result_of(kPass, kFail, kPass), wrong), "");
  EXPECT_TRUE(says(wrong_answer_fault(result_of(kPass, kPass, kFail), wrong), "No feedback says"));
  EXPECT_TRUE(says(wrong_answer_fault(result_of(kPass, kPass, kPass), wrong), "must be failed"));
}

TEST_F(Scoring, ALaterFailureShowsItsSummary) {
  Result result = result_of(kPass, kFail, kFail);
  result.tests[2].summary = "With n = 1: a race";
  EXPECT_TRUE(says(explain(result), "  With n = 1: a race\n"));
  result.tests[2].summary = "With n = 1/2: /my answers/06/sum.cu:3: a race";
  EXPECT_TRUE(says(explain(result), "  With n = 1/2: sum.cu:3: a race\n"));
}

TEST_F(Scoring, KindsComeFromFindingsAndNeverFromText) {
  Result result = result_of(kPass, kFail, kFail);
  result.tests[1].feedback = "sum.cu:3: error: only words [leak]";
  EXPECT_EQ(findings_of(result), Strings{"wrong-result"});
  result.tests[0].findings = {"unchecked-error"};
  result.tests[2].findings = {"race", "<b>", "race"};
  EXPECT_EQ(findings_of(result), Strings{"race"});
}

TEST_F(Scoring, APassShowsEachRemarkOnce) {
  Result result = result_of(kPass, kPass, kPass);
  for (auto& test : result.tests) test.feedback = "Look!";
  EXPECT_EQ(explain(result), "  Look!\n");
}

TEST(Feedback, TestNamesReadAsWords) {
  EXPECT_EQ(readable_name("WritesEveryElement"), "writes every element");
  EXPECT_EQ(readable_name("AGpuSaysHello"), "a GPU says hello");
  EXPECT_EQ(readable_name("one_block"), "one block");
  EXPECT_EQ(readable_name("LaunchesAKernel"), "launches a kernel");
  EXPECT_EQ(readable_name("Grid5x3OfBlocks98x5"), "grid 5x3 of blocks 98x5");
  EXPECT_EQ(readable_name("MatchesTheCPUIn2D"), "matches the CPU in 2D");
}

TEST(Ctest, TellsPassesSkipsAndProgramsThatNeverRanApart) {
  const TemporaryFolder folder(fs::temp_directory_path());
  write_file(folder.path() / "CTestTestfile.cmake", R"(
add_test(passes echo "<&>")
add_test(skips sh -c "exit 77")
add_test(fails false)
add_test(absent ./nothing)
set_tests_properties(passes skips fails absent PROPERTIES LABELS some SKIP_RETURN_CODE 77))");
  const auto outcomes = run_labelled_tests(folder.path(), "some", "Testing");
  EXPECT_EQ(outcomes.at("passes").status, Status::Passed);
  EXPECT_EQ(trim(outcomes.at("passes").printed), "<&>");
  EXPECT_EQ(outcomes.at("skips").status, Status::Skipped);
  EXPECT_EQ(outcomes.at("fails").status, Status::Failed);
  EXPECT_EQ(outcomes.at("absent").status, Status::Failed);
}

}  // namespace
}  // namespace cli
