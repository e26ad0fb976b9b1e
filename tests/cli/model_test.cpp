#include "model/answers.hpp"
#include "model/manifest.hpp"
#include "model/task.hpp"
#include "workspace.hpp"

namespace cli {
namespace {

std::string manifest_complaint(const std::string& from, const std::string& to) {
  Exercise exercise;
  exercise.name = "sum";
  exercise.chapter = "01_a";
  const std::string good =
      "format = 1\ntitle = \"Sum\"\norder = 1\npoints = 10\nhints = [\"a\", \"b\", \"c\"]\n";
  return complaint_of([&] { parse_manifest(replace_all(good, from, to), exercise); });
}

TEST(Manifest, EachFaultIsNamedWithItsLine) {
  EXPECT_EQ(manifest_complaint("Sum", "Add"), "");
  EXPECT_TRUE(says(manifest_complaint("\"Sum\"", "\"Sum"), "chapters/01_a/exercises/sum.toml:2:"));
  EXPECT_TRUE(says(manifest_complaint("points", "pionts"),
                   ":4: unknown key `pionts`. Did you mean points?"));
  EXPECT_TRUE(says(manifest_complaint("10", "\"10\""), ":4: `points` must be a whole number"));
  EXPECT_TRUE(says(manifest_complaint("10", "0"), "`points` must be a whole number from 1"));
  EXPECT_TRUE(says(manifest_complaint(", \"c\"", ""), ":5: `hints` must be three hints"));
  EXPECT_TRUE(says(manifest_complaint("\"c\"", "\" \""), "none of them empty"));
  EXPECT_TRUE(says(manifest_complaint("title = \"Sum\"", ""), "`title` is missing"));
  EXPECT_TRUE(says(manifest_complaint("format = 1", ""), "must say `format = 1`"));
  EXPECT_TRUE(says(manifest_complaint("format = 1", "format = 2"), "needs a newer version"));
}

TEST(Manifest, ARuleIsOffOnlyWithAReason) {
  const auto complaint_with = [](const std::string& line) {
    return manifest_complaint("\"c\"]\n", "\"c\"]\n" + line);
  };
  EXPECT_EQ(complaint_with("[rules_off]\nshared_work = \"One thread is the task.\""), "");
  EXPECT_TRUE(says(complaint_with("[rules_off]\nshared_work = \"\""), "must be some text"));
  EXPECT_TRUE(says(complaint_with("rules_off.share_work = \"Why\""), "Did you mean shared_work?"));
  EXPECT_TRUE(says(complaint_with("rules_off = true"), "must be a table of rules"));
}

TEST(WrongAnswers, AnEditMustMatchExactlyOnce) {
  const auto edited = [](const std::string& find) {
    return apply_edits({"slip", "", "", {{"a.cu", find, "<="}}, 0, "", {}}, {{"a.cu", "i < n; n"}})
        .at("a.cu");
  };
  EXPECT_EQ(edited("<"), "i <= n; n");
  EXPECT_TRUE(says(complaint_of([&] { edited("n"); }), "more often"));
  EXPECT_TRUE(says(complaint_of([&] { edited(">"); }), "not there"));
}

TEST(Task, ReadsAsProseAndDeclarations) {
  const auto parts = parse_task(
      "/// @file\n/// Adds.\n#pragma once\n\n#include <vector>\n\n"
      "/**\n * @brief Sums @p n values.\n * @param[in] n How many.\n * @return the sum.\n */\n"
      "int sum(int n);\n");
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(parts[0].text, "Adds.\n\nSums `n` values.\n- `n`: How many.\n- Returns: the sum.");
  EXPECT_TRUE(parts[1].is_code);
  EXPECT_EQ(parts[1].text, "int sum(int n);");
  EXPECT_EQ(parse_task("/// Limits:\n///\n/// - One\n///\n/// @param n Size.\n")[0].text,
            "Limits:\n\n- One\n\nIts parameters:\n\n- `n`: Size.");
}

using CourseModel = Workspace;

TEST_F(CourseModel, ATaskStatesItsRules) {
  const auto rules_with = [&](const std::string& key) {
    const Course model(at("."));
    Exercise exercise = model.exercise("global_index");
    exercise.rules_off = {{key, "It is a tour."}};
    return task_of(model, exercise).back().text;
  };
  EXPECT_TRUE(says(rules_with("shared_work"), "- Kernels compute the result. If the host does"));
  EXPECT_TRUE(says(rules_with("shared_work"), "share the work\" is off here. It is a tour."));
  EXPECT_FALSE(contains(rules_with("all"), "rules"));
}

TEST_F(CourseModel, SelectsByNameNumberOrPath) {
  const Course model(at("."));
  for (const char* chapter : {"6", "06", "06_thread_indexing", "chapters/06_thread_indexing/"}) {
    EXPECT_EQ(model.select({chapter}).exercises.size(), 2) << chapter;
  }
  EXPECT_EQ(model.exercise(kAnswer).name, "global_index");
  EXPECT_EQ(model.select({"grid_stride", "global_index", "6"}).exercises.front()->name,
            "global_index");
  EXPECT_TRUE(says(complaint_of([&] { model.exercise("6"); }), "is a chapter"));
}

TEST_F(CourseModel, OneBadManifestLeavesTheOthersUsable) {
  put(kManifest, "format = ");
  const Course model(at("."));
  EXPECT_TRUE(says(complaint_of([&] { model.exercise("global_index"); }), kManifest));
  EXPECT_EQ(model.exercise("grid_stride").name, "grid_stride");
}

TEST_F(CourseModel, NamesAreUniqueAcrossChapters) {
  put("chapters/07_more/exercises/global_index.toml", text_of(kManifest));
  EXPECT_TRUE(says(Course(at(".")).exercises().back().problem, "already has an exercise"));
}

TEST_F(CourseModel, LaterChaptersGiveWayToAnInstructors) {
  for (const std::string chapter : {"19_ours", "20_a_ours", "20_my_lab", "21_ours"}) {
    put("chapters/" + chapter + "/lesson.md", chapter == "20_my_lab" ? "" : "<!-- gives way -->\n");
    put("chapters/" + chapter + "/exercises/top_k.toml", text_of(kManifest));
  }
  const Course model(at("."));
  EXPECT_EQ(model.select({"20"}).chapters.at(0)->name, "20_my_lab");
  EXPECT_EQ(model.select({"21"}).chapters.at(0)->name, "21_ours");
  const auto named = model.select({"top_k"}).exercises;
  ASSERT_EQ(named.size(), 1);
  EXPECT_EQ(named[0]->chapter, "20_my_lab");
  EXPECT_FALSE(says(named[0]->problem, "already has"));
}

TEST_F(CourseModel, AManifestMayBeSavedOnWindows) {
  put(kManifest, "\xEF\xBB\xBF" + replace_all(text_of(kManifest), "\n", "\r\n"));
  EXPECT_EQ(Course(at(".")).exercise("global_index").hints.size(), 3);
}

TEST_F(CourseModel, TwoCopiesOfTheToolKeepEachOthersProgress) {
  const Course model(at("."));
  Progress first(model);
  Progress second(model);
  first.update(model.exercises()[0], [](Record& record) { record.hints = 2; });
  second.update(model.exercises()[1], [](Record& record) { record.hints = 1; });
  EXPECT_EQ(Progress(model).of(model.exercises()[0]).hints, 2);
  EXPECT_EQ(Progress(model).of(model.exercises()[1]).hints, 1);
}

TEST_F(CourseModel, PracticeThatComesFirstMovesNobodysPlace) {
  edit(kManifest, "points =", "practice = true\npoints =");
  const Course model(at("."));
  Progress(model).update(model.exercises()[0], [](Record& record) { record.hints = 1; });
  EXPECT_EQ(Progress(model).current(at("answers"))->name, "global_index");

  // As the first release left it for a student who had never skipped.
  put("answers/.progress.toml", "format = 1\nplace = \"\"\n");
  EXPECT_EQ(Progress(model).current(at("answers"))->name, "grid_stride");
  Progress(model).update(model.exercises()[1], [](Record& record) { record.hints = 1; });
  EXPECT_EQ(Progress(model).current(at("answers"))->name, "grid_stride");
}

// The values are those in progress files of version 0.1.0.
TEST_F(CourseModel, FingerprintsNeverChange) {
  const auto fingerprint_of = [&](const std::string& bytes) {
    put(kAnswer, bytes);
    return fingerprint(Course(at(".")).exercise("global_index"), at("answers"));
  };
  EXPECT_EQ(fingerprint_of("// \xCF\xF2\xC1\xBF\r\n"), "ccdd493f1fd2dc5c");
  EXPECT_EQ(fingerprint_of(std::string("\xFF\xFE/\0/\0 \0\x11\x54", 10)), "ef7f31a12da829c5");
}

TEST_F(CourseModel, AnEditedAnswerIsNoLongerDone) {
  const Course model(at("."));
  const Exercise& exercise = model.exercise("global_index");
  Progress progress(model);
  put(kAnswer, solution());
  progress.update(exercise,
                  [&](Record& record) { record.passed = fingerprint(exercise, at("answers")); });
  EXPECT_EQ(progress.current(at("answers"))->name, "grid_stride");
  put(kAnswer, solution() + "oops");
  EXPECT_EQ(progress.current(at("answers"))->name, "global_index");
}

}  // namespace
}  // namespace cli
