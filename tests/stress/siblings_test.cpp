// The searches honour what `run` honours, and their advice can be followed.

#include "tests/helpers/zip.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

constexpr const char* kTwoDigits = "a: int(1, 9); b: int(1, 9)";

using SearchBeside = CommandTest;

TEST_F(SearchBeside, UsesTheCheckerAndTheInputOfTheProblemBesideTheSource) {
  write("problem.yaml", "input:\n  - n: int(1, 9)\nchecker: {ignore_case: true}\nreference: brute.py\n");
  write("brute.py", "print('YES')");
  write("right.py", "print('yes')");
  write("wrong.py", "print('no' if input() == '7' else 'yes')");
  const Finished right =
      judge({"stress", "right.py", "--reference", "brute.py", "--input", "n: int(1, 9)", "--cases", "5"});
  EXPECT_EQ(right.status, 0) << right.out;
  EXPECT_THAT(right.err, HasSubstr("using the problem "));
  for (const char* command : {"stress", "hack"}) EXPECT_EQ(judge({command, "wrong.py"}).status, 1) << command;
}

TEST_F(SearchBeside, ABruteForceIsHeldToTheSamplesThatItCanAnswer) {
  write("1.in", "5\n");
  write("1.ans", "5\n");
  write("2.in", "1000000000000000\n");
  write("2.ans", "1000000000000000\n");
  write("main.py", "print(input())");
  write("brute.py", "print(len([0] * int(input())))");
  const Strings command{"stress",  "main.py",      "--reference", "brute.py",
                        "--input", "n: int(1, 9)", "--cases",     "5"};
  EXPECT_EQ(judge(command).status, 0);
  write("brute.py", "print(0)");
  EXPECT_THAT(judge(command).out, AllOf(StartsWith("JE"), HasSubstr("contradicts")));
}

TEST_F(SearchBeside, ATestSavedInAContestsFolderIsOnlyForItsOwnProblem) {
  for (const auto& [name, text] : Variables{{"a.py", "print(1)"},
                                            {"a1.in", "1"},
                                            {"a1.out", "1"},
                                            {"b.py", "print(0)"},
                                            {"b1.in", "1"},
                                            {"b1.out", "0"},
                                            {"brute.py", "print(input())"}})
    write(name, text);
  EXPECT_EQ(judge({"stress", "a.py", "--reference", "brute.py", "--input", "n: int(1, 9)", "--save"}).status,
            1);
  EXPECT_EQ(judge({"run", "a.py"}).status, 1);
  EXPECT_EQ(judge({"run", "b.py"}).status, 0);
}

TEST_F(SearchBeside, AJudgeErrorShowsTheSolutionTheInputAndTheOutput) {
  write("problem.yaml",
        "input:\n  - n: int(1, 1000)\nchecker: check.py\nreference: sol.py\nexamples: [{input: '1', output: "
        "'1'}]\ntests: []\n");
  write("sol.py", "print(input())");
  write("check.py", "import sys\nsys.exit(3 if 'oops' in open(sys.argv[2]).read() else 0)");
  write("solutions/wrong_answer/big.py", "n = int(input())\nprint('oops' if n > 1 else n)");
  const auto shows_case =
      AllOf(HasSubstr("The solution: big.py"), HasSubstr("The input:"), HasSubstr("oops"));
  for (const char* command : {"stress", "hack"})
    EXPECT_THAT(judge({command, ".", "solutions/wrong_answer/big.py"}).out, shows_case);
  EXPECT_THAT(judge({"validate", ".", "--check", "harden"}).out, shows_case);
}

using SavingInAPackage = Icpc;

TEST_F(SavingInAPackage, FollowingValidatesAdviceClosesTheGap) {
  put("submissions/accepted/a.c", adding());
  put("submissions/wrong_answer/b.c", adding("if (a == 7) a++;"));
  EXPECT_THAT(judge({"validate", "p", "--check", "solutions"}).out,
              HasSubstr("'judge validate --harden --save'"));
  EXPECT_THAT(judge({"hack", "p", "wrong_answer/b.c", "--input", kTwoDigits, "--save"}).out,
              HasSubstr("Saved as p/data/secret/stress-"));
  EXPECT_EQ(validate(), (Statuses{{"accepted/a.c", "ok AC"}, {"wrong_answer/b.c", "ok WA"}}));

  put("submissions/wrong_answer/c.c", adding("if (a == 8) a++;"));
  put("judge/description.yaml", "input:\n  - a: int(1, 9)\n    b: int(1, 10)\n");
  EXPECT_THAT(judge({"validate", "p", "--check", "solutions"}).out,
              HasSubstr("'judge validate --harden --save'"));
  EXPECT_THAT(
      judge({"validate", "p", "--check", "harden", "--save", "--mutate-for", "100ms", "--harden-for", "10s"})
          .out,
      HasSubstr("saved as p/data/secret/stress-"));
  EXPECT_EQ(validate().at("wrong_answer/c.c"), "ok WA");
}

TEST_F(SavingInAPackage, TheMaximumScoreStaysAsItIs) {
  put("problem.yaml", "type: scoring\n");
  put("submissions/accepted/right.c", adding());
  const std::string wrong = adding("if (a == 7) a++;");
  EXPECT_EQ(outcome(wrong), "AC 3/3 ");
  EXPECT_EQ(judge({"stress", "p", "a.c", "--input", kTwoDigits, "--save"}).status, 1);
  EXPECT_THAT(outcome(wrong), StartsWith("WA"));
  EXPECT_EQ(outcome(adding()), "AC 3/3 ");
}

TEST_F(SavingInAPackage, AZipIsNeitherSavedToNorAdvisedToBe) {
  put("submissions/accepted/a.c", adding());
  put("submissions/wrong_answer/b.c", adding("if (a == 7) a++;"));
  std::vector<ZipEntry> entries;
  for (const auto& [name, contents] : files) entries.push_back({name, contents});
  write("p.zip", zip_of(entries));
  EXPECT_THAT(judge({"validate", "p.zip", "--check", "solutions"}).out, HasSubstr("--harden' looks for one"));
  EXPECT_THAT(judge({"hack", "p.zip", "wrong_answer/b.c", "--input", kTwoDigits, "--save"}).err,
              HasSubstr("unpack it first"));
}

TEST_F(SavingInAPackage, ATaskThatListsItsTestsKeepsSavedOnesBesideThem) {
  package = "task";
  write("task/task.yaml", "time_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''\nscore_type: GroupMin\n");
  write("task/input/input0.txt", "1\n2\n");
  write("task/sol/solution.c", adding());
  const std::string wrong = adding("if (a == 7) a++;");
  EXPECT_THAT(outcome(wrong), StartsWith("AC"));
  EXPECT_THAT(judge({"stress", "task", "a.c", "--input", kTwoDigits, "--save"}).out,
              HasSubstr("Saved as task/judge/tests/stress-"));
  EXPECT_THAT(outcome(wrong), StartsWith("WA 0/100 tests/stress-"));
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
}

}  // namespace
}  // namespace judge::test
