#include "judge/commands/grade/intake.h"

#include <fmt/core.h>

#include <deque>
#include <random>

#include "judge/core/support/text.h"
#include "tests/helpers/folder.h"
#include "tests/helpers/zip.h"

namespace judge::test {
namespace {

using ::testing::Contains;

constexpr const char* kMain = "int main() {}\n";

class Intakes : public ::testing::Test, public Folder {
 protected:
  void add(const Strings& names, std::string_view text = kMain) const {
    for (const std::string& name : names) write("class/" + name, text);
  }

  // "CONTESTANT PROBLEM: FILES" for each submission.
  Strings take(const Strings& problem_names, const std::string& source = "class",
               const Strings& aliases = {}) {
    std::deque<Problem> problems;
    std::vector<const Problem*> all;
    for (const std::string& name : problem_names) {
      Problem& problem = problems.emplace_back();
      problem.name = problem.title = name;
      if (function) problem.type = task::Function{*function};
      problem.included = included;
      problem.file = path() / "problems" / name / "problem.yaml";
      all.push_back(&problem);
    }
    const ProblemNames names(all, aliases);
    intake = build_intake(read_download(path() / source, path() / "class/out", names, languages, workspace),
                          names, languages);
    Strings lines;
    for (const ClassSubmission& submission : intake.submissions) {
      Strings files;
      for (const SubmittedFile& file : submission.files) files.push_back(file.name);
      lines.push_back(fmt::format("{} {}: {}", intake.hand_ins[submission.hand_in].name,
                                  problem_names[submission.problem], join(files, " ")));
    }
    return lines;
  }

  [[nodiscard]] std::string reason(const std::string& file) const {
    for (const Skipped& skipped : intake.skipped) {
      if (skipped.file.display_path == file) return skipped.file.skip_reason;
    }
    return "not skipped";
  }

  [[nodiscard]] Strings unclear() const {
    Strings lines;
    for (const auto& [cell, doubt] : intake.unclear)
      lines.push_back(fmt::format("{} {}", intake.hand_ins[cell.first].name, cell.second));
    return lines;
  }

  const LanguageTable languages = LanguageTable::load();
  const Workspace workspace;
  std::optional<Signature> function;
  std::map<std::string, IncludedFiles> included;
  Intake intake;
};

TEST_F(Intakes, FilesGoToTheProblemThatTheyAreNamedAfter) {
  add({"ann/range-sums.cpp", "ann/RangeMin.java", "bo/src/Range_Sums.PY", "bo/range min/main.c", "cy/hw.c",
       "loose.c"});
  EXPECT_THAT(take({"range-sums", "range-min"}),
              ElementsAre("ann range-sums: range-sums.cpp", "ann range-min: RangeMin.java",
                          "bo range-sums: src/Range_Sums.PY", "bo range-min: range min/main.c"));
  EXPECT_EQ(reason("cy/hw.c"), "its name does not say which problem it is for");
  EXPECT_THAT(reason("loose.c"), HasSubstr("STUDENT/PROBLEM.ext"));
  EXPECT_THAT(unclear(), ElementsAre("cy 0", "cy 1"));
  EXPECT_THAT(take({"range-sums", "range-min"}, "class", {"HW=range-min"}), Contains("cy range-min: hw.c"));
}

TEST_F(Intakes, BadNamesOfProblemsAreRefused) {
  add({"ann/a.c"});
  EXPECT_THAT(error_of([&] { take({"a-b", "A_B"}); }), HasSubstr("could not be matched to one of the two"));
  EXPECT_THAT(error_of([&] { take({"sum"}, "class", {"A=sun"}); }), HasSubstr("did you mean 'sum'"));
  EXPECT_THAT(error_of([&] { take({"a", "b"}, "class", {"a=b"}); }), HasSubstr("already stands for another"));
  EXPECT_THAT(error_of([&] { take({"a"}, "class", {"a"}); }), HasSubstr("expected NAME=PROBLEM"));
}

TEST_F(Intakes, WithOneProblemAnyNameWillDo) {
  add({"ann.c", "s10.py", "s9.py", "bo/whatever.cpp", "cy/sum.c", "cy/scratch.c", "notes.txt",
       "team_1_2_final.c"});
  EXPECT_THAT(take({"sum"}),
              ElementsAre("ann sum: ann.c", "bo sum: whatever.cpp", "cy sum: sum.c", "s9 sum: s9.py",
                          "s10 sum: s10.py", "team_1_2_final sum: team_1_2_final.c"));
  EXPECT_EQ(reason("cy/scratch.c"), "sum.c is graded instead");
  EXPECT_EQ(reason("notes.txt"), "it is not a source file");
}

TEST_F(Intakes, NothingAmbiguousIsGuessed) {
  add({"a.c",         "a.py",        "b/sum.c",      "b/sum (1).c", "c/one.c", "c/two.c",       "d/sum.c",
       "e.c",         "e/x.c",       "f/sum.c.txt",  "g/tools.py",  "h/sum.c", "h/sum_final.c", "i/main.c",
       "i/old/sum.c", "j/sum.c.txt", "j/scratch.py", "k.c",         "k (1).c", "l/add.h",       "l/add-1.h",
       "m/sum.py",    "m/util.py",   "m/util-1.py",  "o/sum.py"});
  add({"l/sum.c"}, "#include \"add.h\"\nint main() {}");
  add({"m/sum.py"}, "import util\nutil.go()\n");
  add({"n/Main.java", "n/Main-1.java"}, "class Main { static void main(String[] a) {} }");
  add({"o/stress.py"}, "import sum\nsum.go()\n");
  add({"g/test.py"}, "import tools\ntools.go()\n");
  add({"p/backup/sum.c", "p/src/main.c", "q/sum.c", "q/Copy of sum.c", "r/hw.ipynb", "r/test.py", "s/sum",
       "s/test.c", "t/hello.c"});
  add({"d/old/sum.c"}, "int main() { return 1; }");
  add({"t/sum.c"}, "int mian() {}");
  add({"u/solution.py", "v/sum.py"}, "if __name__ == '__main__': go()\n");
  add({"u/run_examples.py", "v/main.py"}, "import solution, sum\ngo()\n");
  EXPECT_THAT(take({"sum"}), IsEmpty());
  EXPECT_EQ(unclear().size(), 22U);
  EXPECT_EQ(reason("c/one.c"), "it is not clear which file to grade for sum: one.c, two.c");
}

TEST_F(Intakes, AProgramBringsTheFilesThatItUses) {
  add({"a/main.c"}, "#include \"lib/util.h\"\nint main() {}\n");
  add({"a/lib/util.h", "a/lib/util.c", "a/unused.h", "c/broken.c"}, "int f();\n");
  add({"b/sum.py"}, "from helper import f\nscratch = 1\n");
  add({"b/helper.py", "b/scratch.py"}, "x = 1\n");
  add({"c/sum.c"});
  add({"d/Sum.java"}, "class Sum { static void main(String[] a) { new Adder(); /* SumTest */ } }");
  add({"d/Adder.java"}, "class Adder {}");
  add({"d/SumTest.java"}, "class SumTest { static void main(String[] a) { new Sum(); } }");
  add({"e/sum.c"}, "int sum();\n");
  add({"e/main.c"});
  add({"f/run.py"}, "import tools\ngo()\n");
  add({"f/tools.py"}, "x = 1\n");
  EXPECT_THAT(take({"sum"}), ElementsAre("a sum: main.c lib/util.h lib/util.c", "b sum: sum.py helper.py",
                                         "c sum: sum.c broken.c", "d sum: Sum.java Adder.java",
                                         "e sum: main.c sum.c", "f sum: run.py tools.py"));
  EXPECT_THAT(reason("a/unused.h"), HasSubstr("no graded source includes"));
}

TEST_F(Intakes, TestersAndLeftoversAreNoRivals) {
  add({"a/hw1.py", "b/sum.py", "c/main.py", "d/hw1.py", "d/tempCodeRunnerFile.py"},
      "if __name__ == '__main__': go()\n");
  add({"a/test_hw1.py", "a/hw1_tester.py", "b/check.py"}, "import hw1, sum\ngo()\n");
  add({"c/utils.py"}, "import os\n\ndef f():\n  pass\n");
  add({"e/sum.c", "f/sum.c", "f/sum_brute.c"});
  add({"e/all.zip"}, zip_of({{"sum.c", kMain}}));
  EXPECT_THAT(take({"sum"}), ElementsAre("a sum: hw1.py", "b sum: sum.py", "c sum: main.py", "d sum: hw1.py",
                                         EndsWith("sum.c"), "f sum: sum.c"));
}

TEST_F(Intakes, AProblemsFolderCountsForMoreThanAFilesName) {
  add({"ann/sum/sum.c", "ann/diff/sum.c", "bo/sum/sum.c", "bo/sum/diff.c"});
  EXPECT_THAT(take({"sum", "diff"}),
              ElementsAre("ann sum: sum/sum.c", "ann diff: diff/sum.c", "bo sum: sum/sum.c"));
  EXPECT_THAT(unclear(), ElementsAre("bo 1"));
}

TEST_F(Intakes, AClassIsGradedAndNotTheMainThatTriesIt) {
  function = Signature{"Adder", "add", {}};
  add({"a/solution.py"}, "class Adder:\n  def add(self): return 1\n");
  add({"a/main.py"}, "import solution\nprint(solution.Adder().add())\n");
  add({"b/Adder.java"}, "class Adder { int add() { return Util.ONE; } }");
  add({"b/Util.java"}, "class Util {}");
  add({"c/Adder.h"}, "class Adder { public: int add(); };");
  add({"c/Adder.cpp"}, "#include \"Adder.h\"\nint Adder::add() { return 1; }");
  EXPECT_THAT(take({"sum"}), ElementsAre("a sum: solution.py"));
  EXPECT_THAT(reason("b/Util.java"), HasSubstr("one source file"));
  EXPECT_THAT(unclear(), ElementsAre("b 0", "c 0"));
}

TEST_F(Intakes, WhereThePackageHasTheMainTheNamedFileIsGraded) {
  included = {{"default", {}}};
  add({"a/sum.cpp", "b/sum-1.py"}, "");
  add({"a/main.cpp"});
  EXPECT_THAT(take({"sum"}), ElementsAre("a sum: sum.cpp", "b sum: sum.py"));
}

TEST_F(Intakes, ATangleOfSourcesIsGivenUpOn) {
  std::string includes;
  for (int number = 0; number < 200; ++number) includes += fmt::format("#include \"m{}.h\"\n", number);
  for (int number = 0; number < 200; ++number) add({fmt::format("ann/m{}.h", number)}, includes);
  add({"ann/sum.c", "bo/sum.c"}, includes + kMain);
  EXPECT_THAT(take({"sum"}), ElementsAre("bo sum: sum.c"));
  EXPECT_THAT(reason("ann/sum.c"), HasSubstr("too many source files include or import each other"));
}

TEST_F(Intakes, Canvas) {
  add({"doejane_101_9001_sum.cpp", "doejane_101_9002_part-1-2.py", "müllerjörg_LATE_102_9003_Sum-1.java",
       "doejane_103_9004_sum.c", "van_dyke_104_text.html", "LATE_anon_aB3x9_9005_sum_.c",
       "roe_105_9007_sum-0a1b2c3d-1111-2222-3333-444455556666.c"});
  add({"poe_106_9008_sum-2.c"}, "#include \"util.h\"\nint main() {}\n");
  add({"poe_106_9009_util-2.h"}, "");
  EXPECT_THAT(take({"sum", "part-1"}),
              ElementsAre("anon_aB3x9 sum: sum_.c", "doejane (101) sum: sum.cpp",
                          "doejane (101) part-1: part-1-2.py", "doejane (103) sum: sum.c",
                          "müllerjörg sum: Sum-1.java", "poe sum: sum-2.c util.h", StartsWith("roe sum")));
  EXPECT_THAT(reason("van_dyke_104_text.html"), HasSubstr("text entry"));
  Strings late;
  for (const HandIn& contestant : intake.hand_ins) {
    if (contestant.late) late.push_back(contestant.id);
  }
  EXPECT_THAT(late, ElementsAre("aB3x9", "102"));
  EXPECT_EQ(intake.hand_ins.back().name, "van_dyke");
}

TEST_F(Intakes, Moodle) {
  add({"Jane Doe_11_assignsubmission_file/sum.c", "Zoë O'Neil_12_assignsubmission_file_/dir/sum.py",
       "Al Flat_13_assignsubmission_file_my_sum.c", "Jane Doe_11_assignsubmission_onlinetext/onlinetext.html",
       "Participant_14_assignsubmission_file/a.c", "Participant_15_assignsubmission_file/a.c",
       "Default team_assignsubmission_file/a.c"});
  EXPECT_THAT(take({"sum"}), ElementsAre("Al Flat sum: my_sum.c", "Default team sum: a.c",
                                         "Jane Doe sum: sum.c", "Participant (14) sum: a.c",
                                         "Participant (15) sum: a.c", "Zoë O'Neil sum: dir/sum.py"));
  EXPECT_THAT(reason("Jane Doe_11_assignsubmission_onlinetext"), HasSubstr("text entry"));
}

TEST_F(Intakes, ZipsAreOpenedAlsoAContestantsOwn) {
  const std::string inner = zip_of({{"project/sum.c", kMain}, {"deeper.zip", zip_of({{"sum.py", ""}})}});
  write("all.zip", zip_of({{"Week 1/ann.zip", inner},
                           {"Week 1\\bo\\sum.zip", zip_of({{"main.c", kMain}})},
                           {"Week 1/cy/work.zip", "PK\3\4 cut"},
                           {"Week 1/di/bomb.zip", zip_of({{"sum.c", "", false, 100'000'000}})},
                           {"Week 1/ed/out.zip", zip_of({{"../ann/sum.c", kMain}})},
                           {"__MACOSX/Week 1/._ann.zip", "x"}}));
  EXPECT_THAT(take({"sum", "other"}, "all.zip"), ElementsAre("ann sum: project/sum.c", "bo sum: sum/main.c"));
  EXPECT_THAT(intake.notices, ElementsAre(HasSubstr("from the folder 'Week 1'")));
  EXPECT_THAT(reason("Week 1/ann.zip/deeper.zip"), HasSubstr("a zip inside"));
  EXPECT_THAT(reason("Week 1/cy/work.zip"), HasSubstr("damaged"));
  EXPECT_THAT(reason("Week 1/di/bomb.zip"), HasSubstr("limit of 64 MiB"));
  EXPECT_THAT(reason("Week 1/ed/out.zip"), HasSubstr("leads out"));
}

TEST_F(Intakes, ALoneContestantIsNoWrapper) {
  add({"ann/sum.c", "ann/other.c"});
  EXPECT_THAT(take({"sum"}), ElementsAre("ann sum: sum.c"));
}

TEST_F(Intakes, AWrapperMayHaveARosterBesideItAndAStarterInIt) {
  add({"roster.csv", "hw1/sum.c", "hw1/ann/x.c", "hw1/bo/x.c"});
  EXPECT_THAT(take({"sum"}), ElementsAre("ann sum: x.c", "bo sum: x.c", "sum sum: sum.c"));
  EXPECT_EQ(reason("roster.csv"), "it is not a source file");
}

TEST_F(Intakes, FoldersByProblemGetAHint) {
  add({"sum/ann.c", "sum/bo.c", "product/ann.c", "product/bo.c"});
  take({"sum", "product"});
  EXPECT_THAT(intake.notices, ElementsAre(HasSubstr("not PROBLEM/STUDENT.ext")));
}

TEST_F(Intakes, ASecondCopyIsNotTakenForAnotherProblem) {
  add({"ann/sum (2).c", "bo/sum-2.c", "cy/sum_2.c", "di/sum.c", "di/hw2.rar"});
  EXPECT_THAT(take({"sum", "sum2"}), ElementsAre("ann sum: sum (2).c", "cy sum2: sum_2.c", "di sum: sum.c"));
  EXPECT_THAT(unclear(), ElementsAre("bo 0", "bo 1", "di 1"));
}

TEST_F(Intakes, LinksAndTheJudgesOwnFilesAreNotTaken) {
  add({"ann/sum.c", "out/sum.c", "bo/.hidden.c"});
  fs::create_symlink("../ann/sum.c", path() / "class/bo/sum.c");
  fs::create_symlink("ann", path() / "class/cy");
  EXPECT_THAT(take({"sum"}), ElementsAre("ann sum: sum.c"));
  EXPECT_THAT(reason("bo/sum.c"), HasSubstr("link"));
  EXPECT_THAT(reason("out"), HasSubstr("results"));
  EXPECT_THAT(unclear(), ElementsAre("bo 0"));
  EXPECT_THAT(reason("cy"), HasSubstr("link"));
}

TEST_F(Intakes, WhatIsNeitherFolderNorZipIsRefused) {
  write("class.tar", "x");
  EXPECT_THAT(error_of([&] { take({"sum"}, "class.tar"); }),
              HasSubstr("class.tar: expected a folder or a zip"));
  EXPECT_THAT(error_of([&] { take({"sum"}, "gone"); }), HasSubstr("gone: there is no such"));
}

TEST_F(Intakes, EveryFileIsGradedOrListedWithAReason) {
  const Strings folders{"",
                        "ann/",
                        "ann/sum/",
                        "bo/src/",
                        "Cy D_1_assignsubmission_file/",
                        "di_1_2_",
                        "di_1_3_",
                        "x_assignsubmission_file_"};
  const Strings stems{"sum", "sum-1", "main", "product", "util", "test", "é", ".x"};
  const Strings endings{".c", ".cpp", ".py", ".h", ".java", ".go", ".txt", ".zip"};
  const Strings texts{"", kMain, "#include \"util.h\"\nint main() {}", "import util\nimport sum\n"};
  std::mt19937 random(7);
  const auto any = [&](const Strings& words) { return words[random() % words.size()]; };
  for (int round = 0; round < 200; ++round) {
    fs::remove_all(path() / "class");
    std::set<std::string> written;
    for (auto count = 1 + random() % 12; count > 0; --count) {
      std::string name = any(folders);
      name += any(stems);
      name += any(endings);
      add({*written.insert(name).first}, any(texts));
    }
    take(round % 2 == 0 ? Strings{"sum"} : Strings{"sum", "product"});
    std::set<std::string> seen;
    for (const ClassSubmission& submission : intake.submissions) {
      for (const SubmittedFile& file : submission.files) seen.insert(file.display_path);
    }
    for (const Skipped& skipped : intake.skipped) {
      EXPECT_NE(skipped.file.skip_reason, "");
      EXPECT_TRUE(seen.insert(skipped.file.display_path).second) << skipped.file.display_path;
    }
    ASSERT_EQ(seen, written) << "round " << round;
  }
}

}  // namespace
}  // namespace judge::test
