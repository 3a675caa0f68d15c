// What binds the tests of a group, and what is expected of solutions.

#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class Subtasks : public Packaging {
 protected:
  Subtasks() { put("echo.py", "print(input())"); }

  void write_tests(std::string_view entries) {
    put("problem.yaml", fmt::format("input: [n: 'int(1, 1000)']\nreference: echo.py\ntests:\n{}", entries));
  }

  // The same, with three nested groups of one test each.
  void write_nested(std::string_view more = "") {
    write_tests(
        fmt::format("  - {{group: one, points: 10, input: 1}}\n"
                    "  - {{group: ten, points: 30, input: 10, includes: one, constraints: {{n: 1..10}}}}\n"
                    "  - {{group: all, points: 60, input: 1000, includes: ten, scoring: each}}\n{}",
                    more));
  }

  static std::string failing_at(int n) { return fmt::format("n = input()\nprint(0 if n == '{}' else n)", n); }
};

TEST_F(Subtasks, ConstraintsBindEveryKindOfTest) {
  put("large.py", "print(999)");
  for (const char* entry : {"{group: small, input: 999}", "{group: small, generator: large.py}",
                            "{group: other, input: 999}\n  - {group: small, count: 0, includes: other}"}) {
    write_tests(
        fmt::format("  - {}\n  - {{group: small, points: 30, count: 2, constraints: {{n: 1..10}}}}", entry));
    const Finished finished = judge({"validate", "p", "--check", "inputs"});
    EXPECT_NE(finished.status, 0) << entry;
    EXPECT_THAT(finished.out + finished.err, HasSubstr("/001 breaks the constraints of the group small"))
        << entry;
    EXPECT_GT(judge({"run", "p", "p/echo.py"}).status, 1) << entry;
  }
}

TEST_F(Subtasks, GeneratedTestsKeepToThemAndReachThem) {
  write_tests(
      "  - {group: small, count: 6, with: {n: 5..max}}\n  - {group: small, count: 0, constraints: {n: "
      "1..10}}");
  ASSERT_EQ(judge({"gen", "p", "--out", "made"}).status, 0);
  std::set<int> values;
  for (int number = 1; number <= 6; ++number)
    values.insert(std::stoi(read(fmt::format("made/small-{:03}.in", number))));
  EXPECT_EQ(std::pair(*values.begin(), *values.rbegin()), std::pair(5, 10));
}

TEST_F(Subtasks, AGroupsValidatorSeesItsOwnAndIncludedTests) {
  put("even.py", "assert int(input()) % 2 == 0");
  const std::string entries =
      "  - {group: odd, input: 3}\n  - {group: even, count: 5, validator: even.py, description: $n$ is "
      "even}\n";
  write_tests(entries);
  validate("inputs");
  EXPECT_EQ(status, 0) << findings;
  write_tests(entries + "  - {group: even, count: 0, includes: odd}");
  validate("inputs");
  EXPECT_THAT(findings, AllOf(StartsWith("error"), HasSubstr("odd/001")));
}

TEST_F(Subtasks, AnIncludedTestRunsOnceAndCountsForEachGroup) {
  write_nested();
  EXPECT_EQ(run("a.py", "print(input())")["tests"].size(), 3U);
  EXPECT_EQ(run("a.py", failing_at(1))["score"], 40);
  EXPECT_EQ(run("a.py", failing_at(10))["score"], 50);
  EXPECT_EQ(run("a.py", failing_at(1000))["score"], 80);
}

TEST_F(Subtasks, AGroupMayHaveOnlyIncludedTestsAlsoFromLaterGroups) {
  write_tests(
      "  - {group: both, points: 50, count: 0, includes: [a, b]}\n"
      "  - {group: a, points: 20, input: 1}\n  - {group: b, points: 30, input: 2}");
  EXPECT_EQ(run("a.py", "print(input())")["score"], 100);
  EXPECT_EQ(run("a.py", failing_at(1))["score"], 30);
}

TEST_F(Subtasks, ASolutionStatesItsScoreOrItsGroups) {
  put("solutions/small.py", failing_at(1000));
  for (const auto& [expectation, holds] : std::map<std::string, bool>{{"80", true},
                                                                      {"40", false},
                                                                      {"70..90", true},
                                                                      {"[one, ten]", true},
                                                                      {"[one]", false},
                                                                      {"{groups: [one, ten, all]}", false},
                                                                      {"{verdict: WA, score: 80}", true},
                                                                      {"TLE", false},
                                                                      {"{groups: {ten: AC, all: WA}}", true},
                                                                      {"{groups: {ten: WA}}", false}}) {
    write_nested("solutions: {solutions/small.py: " + expectation + "}");
    EXPECT_EQ(validate(), (Statuses{{"small.py", holds ? "ok WA" : "mismatch WA"}})) << expectation;
  }
}

TEST_F(Subtasks, ValidatePrintsSolutionsAgainstSubtasks) {
  write_nested();
  put("solutions/partially_accepted/small.py", failing_at(1000));
  put("solutions/partially_accepted/none.py", "print(0)");
  const Finished finished = judge({"validate", "p", "--check", "solutions"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, ::testing::ContainsRegex("small.py .* AC .* 10 +AC .* 30 +WA .* 40 +80 points"));
  EXPECT_THAT(finished.out, HasSubstr("x partially_accepted/none.py should"));
}

TEST_F(Subtasks, AMistakeHasItsLine) {
  for (const auto& [entry, message] : std::map<std::string, std::string>{
           {"  - {group: b, includes: smal}", "did you mean 'small'"},
           {"  - {group: small, constraints: {n: 1..20}}", "line 4 gives this group the constraint"},
           {"  - {group: b, constraints: {m: 1..2}}", "'m'"},
           {"  - {group: b, points: 5, count: 0}", "points but no tests"},
           {"solutions: {absent.py: 30}", "there is no file 'absent.py'"},
           {"solutions: {echo.py: [large]}", "there is no group 'large'"},
           {"solutions: {echo.py: 50..30}", "expected a score"}}) {
    write_tests("  - {group: small, constraints: {n: 1..10}}\n" + entry);
    EXPECT_THAT(refusal(), AllOf(HasSubstr("problem.yaml:5:"), HasSubstr(message))) << entry;
  }
}

}  // namespace
}  // namespace judge::test
