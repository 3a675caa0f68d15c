// For each check, a problem that trips it and one that does not.
#include "tests/validate/validating.h"

namespace judge::test {
namespace {

TEST_F(Validating, ProgramsMustCompile) {
  EXPECT_THAT(outcome("programs"), StartsWith("ok"));
  write("sum.c", "int main( {");
  EXPECT_THAT(outcome("programs"), AllOf(StartsWith("error"), HasSubstr("(sum.c) does not compile")));
  EXPECT_EQ(status, 1);
  EXPECT_EQ(report["ok"], false);
}

TEST_F(Validating, InputsMustFitTheDescriptionAndTheValidator) {
  write("valid.py", "input()\nassert input() != '4 4'");
  write_problem("validator: valid.py\ntests: [{input: \"2\\n4 3\"}]");
  EXPECT_THAT(outcome("inputs"), StartsWith("ok 1 test valid by the description and the validator"));
  write("tests/large.in", "1\n5\n");
  write("tests/twins.in", "2\n4 4\n");
  EXPECT_THAT(outcome("inputs"), AllOf(StartsWith("error 2 tests left out"), HasSubstr("large.in:2:1"),
                                       HasSubstr("(valid.py) rejects it")));
  EXPECT_EQ(status, 1);
}

TEST_F(Validating, TheReferenceMustReproduceTheExamples) {
  write_problem(R"(examples: [{input: "2\n1 2", output: 3}])");
  EXPECT_THAT(outcome("answers"), AllOf(StartsWith("ok"), HasSubstr("1 stated answer")));
  write_problem(R"(examples: [{input: "2\n1 2", output: 4}])");
  EXPECT_THAT(outcome("answers"), AllOf(StartsWith("error"), HasSubstr("contradicts examples/001")));
}

TEST_F(Validating, BoundsThatNoTestReachesAreNamed) {
  EXPECT_EQ(outcome("bounds"), "ok the tests reach 4 of 4 declared bounds");
  write_problem("tests: [{count: 12, with: {n: 1..2}}]");
  EXPECT_THAT(outcome("bounds"),
              AllOf(StartsWith("warning"), HasSubstr("no test has n = 3; the nearest is 2")));
  EXPECT_EQ(status, 0) << "a warning does not fail";
}

TEST_F(Validating, DuplicatesAreNamed) {
  write_problem(R"(tests: [{input: "1\n1"}, {input: "1\n2"}])");
  EXPECT_THAT(outcome("duplicates"), StartsWith("ok"));
  write_problem(R"(tests: [{input: "1\n1"}, {input: "1\n2"}, {input: "1\n1 "}])");
  EXPECT_THAT(outcome("duplicates"), AllOf(StartsWith("warning"), HasSubstr("main/001, main/003")));
}

TEST_F(Validating, TheCheckerIsProbed) {
  const auto with = [&](const std::string& body) {
    write("check.py", "import sys\no, a = (open(f, 'rb').read().split() for f in sys.argv[2:4])\n" + body);
    write_problem("checker: check.py\ntests: [{count: 2}]");
    return outcome("checker");
  };
  EXPECT_THAT(with("exit(int(o != a))"), StartsWith("ok"));
  EXPECT_THAT(with("exit(1)"), AllOf(StartsWith("error"), HasSubstr("does not accept the answer")));
  EXPECT_THAT(with("exit(int(any(x != y for x, y in zip(o, a))))"),
              AllOf(StartsWith("error"), HasSubstr("accepts an empty output")));
  EXPECT_THAT(with("exit(int(len(o) != 1 or int(o[0]) != int(a[0])))"),
              AllOf(StartsWith("error"), HasSubstr("ValueError")));
}

TEST_F(Validating, TheInteractorIsProbed) {
  const auto with = [&](const std::string& verdict) {
    write("talk.py",
          "import sys\ntext = open(sys.argv[1]).read()\nprint(text, end='', flush=True)\n"
          "said = sys.stdin.buffer.readline().strip()\nexit(" +
              verdict + ")");
    write_problem("interactor: talk.py\ntests: [{count: 2}]");
    return outcome("checker");
  };
  EXPECT_THAT(with("int(said != str(sum(map(int, text.split()[1:]))).encode())"), StartsWith("ok"));
  EXPECT_THAT(with("0"), AllOf(StartsWith("error"), HasSubstr("accepts an empty output")));
}

TEST_F(Validating, ASmallRangeIsTriedInFull) {
  write("brute.c", summing());
  write_problem("brute: brute.c");
  EXPECT_THAT(outcome("brute"), AllOf(StartsWith("ok"), HasSubstr("every input of its range: all 84")));
  EXPECT_EQ(report["enumerated"], 4 + 16 + 64);
  write("sum.c", summing("if (a == 3 && s == 12) s = 0;"));
  EXPECT_THAT(outcome("brute"), AllOf(StartsWith("error"), HasSubstr("disagrees with the brute force")));
  EXPECT_EQ(report["findings"][0]["input"], "3\n4 4 4\n");
}

TEST_F(Validating, ALargeRangeIsStressedAndADisagreementShrunk) {
  write_problem("brute: brute.py\ntests: [{count: 1}]",
                "input: [{n: 'int(1, 50)'}, {a: 'list(n, int(1, 1000))'}]\n");
  EXPECT_THAT(outcome("brute", {"--for", "1s"}),
              AllOf(StartsWith("ok"), HasSubstr("too large to try in full")));
  EXPECT_TRUE(report["enumerated"].is_null());
  write("sum.c", summing("if (b > 700) --s;"));
  EXPECT_THAT(outcome("brute", {"--for", "60s"}), StartsWith("error"));
  EXPECT_EQ(report["findings"][0]["input"], "1\n701\n");
}

TEST_F(Validating, TheReferenceRunsUnderSanitizers) {
  EXPECT_THAT(outcome("sanitizers", {"--for", "1s"}), StartsWith("ok the reference is clean"));
  write("sum.c", summing("volatile char* p = malloc(3); p[a] = 1;"));
  EXPECT_THAT(outcome("sanitizers"), AllOf(StartsWith("error"), HasSubstr("sum.c:")));
  EXPECT_EQ(report["findings"][0]["input"], "3\n1 1 1\n");
}

TEST_F(Validating, SolutionsGetTheVerdictOfTheirFolder) {
  write_problem(R"(tests: [{group: one, input: "1\n1"}, {group: two, input: "2\n1 1"}])");
  write("solutions/accepted/right.c", summing());
  write("solutions/wrong_answer/last.c", summing("s = b;"));
  write("solutions/rejected/crash.c", summing("abort();"));
  EXPECT_EQ(outcome("solutions"), "ok 3 of 3 solutions as expected");
  const Json last = report["solutions"][2];
  EXPECT_EQ(last["solution"], "wrong_answer/last.c");
  EXPECT_EQ(last["groups"][0]["verdict"], "AC");
  EXPECT_EQ(last["groups"][1]["verdict"], "WA");
  EXPECT_THAT(judge({"validate", "problem.yaml", "--check", "solutions"}).out,
              ::testing::ContainsRegex("wrong_answer/last.c +WA +WA +AC +[0-9.]+ ms +WA +[0-9.]+ ms"));

  write("solutions/accepted/notes.xyz", "");
  EXPECT_THAT(outcome("solutions"), AllOf(StartsWith("warning"), HasSubstr("notes.xyz is skipped")));
  write("solutions/wrong_answer/lucky.c", summing());
  EXPECT_THAT(outcome("solutions"), HasSubstr("lucky.c should get WA, but it passes every test"));
  EXPECT_EQ(status, 1);
}

TEST_F(Validating, TheReferenceAndGeneratorsMustRepeatThemselves) {
  write("gen.py", "print('1\\n2')");
  write_problem("tests: [{generator: gen.py}]", "");
  EXPECT_THAT(outcome("determinism"), StartsWith("ok"));
  write("gen.py", "import time\nprint(1, int(time.time()))");
  EXPECT_THAT(outcome("determinism"), AllOf(StartsWith("error"), HasSubstr("(gen.py) writes another input")));
  write("gen.py", "print('1\\n2')");
  write("sum.c", summing("s += time(0);"));
  EXPECT_THAT(outcome("determinism"), AllOf(StartsWith("error"), HasSubstr("gives another answer")));
}

// The programs spend a set CPU time, so the machine's speed does not matter.
std::string spending(std::string_view milliseconds) {
  return fmt::format("while (clock() < ({}) * (CLOCKS_PER_SEC / 1000)) {{}}", milliseconds);
}

TEST_F(Validating, TheTimeLimitNeedsRoomOnBothSides) {
  write_problem("limits: {time: 400ms}\ntests: [{count: 1}]");
  write("solutions/accepted/a.c", summing());
  write("solutions/time_limit_exceeded/t.c", summing(spending("5000")));
  EXPECT_THAT(outcome("time-limit"), StartsWith("ok"));
  write("solutions/accepted/a.c", summing(spending("260")));
  EXPECT_THAT(outcome("time-limit"), AllOf(StartsWith("warning"), HasSubstr("at least 2 times that")));
  EXPECT_EQ(report["suggested_time_ms"], 1000);
  write("solutions/accepted/a.c", summing());
  write("solutions/time_limit_exceeded/t.c", summing(spending("480")));
  EXPECT_THAT(outcome("time-limit"), AllOf(StartsWith("warning"), HasSubstr("to be safely too slow")));
}

TEST_F(Validating, GrowthIsEstimated) {
  const std::string input = "input: [{n: 'int(1, 1000)'}, {a: 'list(n, int(1, 9))'}]\n";
  write_problem("tests: [{count: 1, with: {n: 1}}]", input);
  EXPECT_THAT(outcome("growth"), AllOf(StartsWith("ok"), HasSubstr("to tell")));
  write("sum.c", summing(spending("a * a / 3000")));
  EXPECT_THAT(outcome("growth"), AllOf(StartsWith("ok"), HasSubstr("quadratic")));
  write_problem("limits: {time: 100ms}\ntests: [{count: 1, with: {n: 1}}]", input);
  EXPECT_THAT(outcome("growth"), AllOf(StartsWith("warning"), HasSubstr("exceeds the time limit")));
}

TEST_F(Validating, AFolderOfProblemsGoesOnAfterOneThatDoesNotLoad) {
  write("set/a/problem.yaml", "examples: 7\n");
  write("set/b/problem.yaml", "examples: [{input: 1, output: 1}]\n");
  const Finished run = judge({"validate", "set", "--json"});
  EXPECT_EQ(run.status, 2);
  const Json problems = run.json()["problems"];
  ASSERT_EQ(problems.size(), 2U);
  EXPECT_EQ(problems[0]["findings"][0]["check"], "load");
  EXPECT_EQ(problems[1]["ok"], true);
  EXPECT_TRUE(problems[1]["mutants"].is_null());
}

}  // namespace
// `rule` has the numbers of the output in `got`, and those of the answer in `wanted`.
std::string checker_by(std::string_view rule) {
  return fmt::format(
      "import sys\ngot, wanted = (open(name, 'rb').read().split() for name in sys.argv[2:4])\n{}\n", rule);
}

TEST_F(Validating, AReferenceThatBeatsTheBruteForceIsNotProvedByALenientChecker) {
  write("check.py", checker_by("sys.exit(int(got[0]) < int(wanted[0]))"));
  write("sum.c", summing("s += a == 2;"));
  write_problem(
      "checker: check.py\nbrute: {source: brute.py, with: {n: 1..2, a: 1..2}}\ntests: [{count: 1}]");
  EXPECT_THAT(outcome("brute"),
              AllOf(StartsWith("error"), HasSubstr("the checker rejects the expected one")));
}

TEST_F(Validating, JunkDeservesNoCreditButAPrefixCanBeDeclaredRight) {
  write("check.py", checker_by("if got != wanted: print('points 0.9', file=sys.stderr); sys.exit(7)"));
  write_problem("checker: check.py\ntests: [{count: 1}]");
  EXPECT_THAT(outcome("checker"), HasSubstr("accepts an empty output on main/001, with 90% of the credit"));

  write("sum.c", summing(R"(printf("1 2 3 ");)"));
  write("check.py", checker_by("sys.exit(not got or got != wanted[:len(got)])"));
  EXPECT_THAT(outcome("checker"), HasSubstr("accepts the answer without its last word"));
  write_problem("checker: {source: check.py, prefixes: true}\ntests: [{count: 1}]");
  EXPECT_THAT(outcome("checker"), StartsWith("ok"));
}

TEST_F(Validating, ACrashAtALargeSizeIsNotTakenForATime) {
  write("sum.c", summing("assert(a < 100);"));
  write_problem("tests: [{count: 1, with: {n: 1..3}}]",
                "input: [{n: 'int(1, 1000)'}, {a: 'list(n, int(1, 4))'}]\n");
  EXPECT_THAT(outcome("growth"), AllOf(StartsWith("error"), HasSubstr("fails on a valid input")));
}

TEST_F(Validating, ABrokenBruteForceStopsOnlyItsOwnCheck) {
  write("brute.py", "def (");
  write_problem("brute: brute.py\ntests: [{count: 1}]");
  EXPECT_THAT(outcome("duplicates"), AllOf(StartsWith("ok"), HasSubstr("(brute.py) does not compile")));
  EXPECT_EQ(status, 1);
}

TEST_F(Validating, AdvisesOnlyTestsThatCanBeGenerated) {
  write_problem("tests: [{input: \"1\\n1\\n\"}]",
                "input: [{n: 'int(1, 3)'}, {a: 'list(n, int(1, 100))'}, {require: sum(a) <= 50}]\n");
  const std::string findings = validate("bounds")["findings"].dump();
  EXPECT_THAT(findings,
              AllOf(HasSubstr("with: {n: max}"), HasSubstr("a = 100"), Not(HasSubstr("with: {a: max}"))));
}

}  // namespace judge::test
