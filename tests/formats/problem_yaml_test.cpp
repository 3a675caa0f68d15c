#include "judge/core/formats/problem_yaml.h"

#include "judge/core/support/text.h"
#include "judge/statement/statement_text.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

const std::string kBase = "input:\n- n: int(1, 9)\nreference: r.cpp\n";

class ProblemYaml : public ::testing::Test, public Folder {
 protected:
  ProblemYaml() { write("r.cpp", ""); }
  Problem load(std::string_view text) const { return load_problem_yaml(write("p.yaml", text)); }
  std::string error_in(std::string_view text) const {
    return replace_all(error_of([&] {
                         if (const std::optional<UserError> error = load(text).incomplete_error)
                           throw UserError(*error);
                       }),
                       (path() / "p.yaml:").native(), "");
  }
};

TEST_F(ProblemYaml, DefaultsNeedOnlyInputAndReference) {
  const Problem problem = load(kBase);
  EXPECT_EQ(problem.title, "p");
  EXPECT_EQ(problem.limits.time, std::chrono::seconds(2));
  EXPECT_EQ(problem.limits.memory, mib(256));
  EXPECT_EQ(problem.limits.output, mib(64));
  EXPECT_EQ(problem.tests.back().name, "main/048");
}

TEST_F(ProblemYaml, TestsAreNamedInTheOrderWritten) {
  write("tests/x.in", "1\n");
  const Problem problem = load(kBase +
                               "examples: [{input: 1, output: null}]\ntests:\n- {group: b, count: 1}\n- "
                               "{input: 2}\n- {group: b, count: 1}");
  std::vector<std::string> names;
  names.reserve(problem.tests.size());
  for (const PlannedTest& test : problem.tests) names.push_back(test.name);
  EXPECT_THAT(names, ElementsAre("examples/001", "saved/001", "b/001", "main/001", "b/002"));
  EXPECT_EQ(std::get<WrittenTest>(problem.tests[0].source).output, "null\n");
}

TEST_F(ProblemYaml, EveryMistakeHasItsPlaceAndCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"", "1:1: expected a problem file"},
      {"title: x", "1:1: the problem has no tests"},
      {"format: 2\nnew: 1", "1:9: this release of the judge knows only 'format: 1'"},
      {kBase + "exampels: []", "4:1: unknown key 'exampels'; did you mean 'examples'?"},
      {kBase + "limits: {time: fast}", "4:16: expected a time from 10 ms"},
      {kBase + "limits: {memory: 1KB}", "4:18: expected a size from 4 MiB"},
      {kBase + "checker: token", "4:10: unknown checker 'token'; did you mean 'tokens'?"},
      {kBase + "checker: {tolerance: -1}", "4:22: expected a tolerance"},
      {kBase + "brute: gone.py", "4:8: there is no file 'gone.py'"},
      {kBase + "examples: [{output: 1}]", "4:12: the key 'input' is missing"},
      {"examples: [{input: 1}]", "1:12: this test has no 'output'"},
      {kBase + "tests: [{count: 1000001}]", "4:17: expected a whole number from 0 to 100000"},
      {kBase + "tests: [{with: {n: 10..20}}]", "4:20: 'n: 10..20' leaves no value of int(1, 9)"},
      {kBase + "tests: [{with: {m: 1}}]", "4:17: the input has no value 'm'"},
      {kBase + "tests: [{group: \"a\\tb\"}]", "4:17: a group's name"},
      {kBase + "tests: [{points: 1}, {points: 2}]",
       "4:31: line 4 gives this group a different value for 'points'"},
      {kBase + "tests: [{group: a, needs: b}, {group: b, needs: a}]", "4:27: this group needs itself"},
      {kBase + "tests: [{needs: mian}]", "4:17: there is no group 'mian'; did you mean 'main'?"},
      {kBase + "function: {class: A, method: f, parameters: {m: int}, returns: int}",
       "4:46: the input has no value named 'm'"},
      {kBase + "function: {class: A, method: f, parameters: {n: 'int[]'}, returns: int}",
       "4:46: 'n' is int(1, 9), which cannot be passed as int[]"},
      {kBase + "function: {class: 'A;', method: f, parameters: {}, returns: int}",
       "4:19: 'A;' is not a name"},
      {"input:\n- {n: int(1, 9), m: int(1, 9)}",
       "2:10: this '(' is never closed; YAML splits a value at a comma"},
      {"input:\n- s: string(3, \". #\")", "2:16: this quote is never closed; YAML"},
      {"input:\n- n:int(1, 9)", "2:3: expected 'name: type' (with a space"},
      {"input:\n- n: integer(1, 9)", "2:6: unknown type 'integer'; did you mean 'int'?"},
      {"input:\n- n: int(1)", "2:11: expected ',' as in int(low, high)"},
      {"input:\n- n: int(9, 1)", "2:10: the range from 9 to 1 is empty"},
      {"input:\n- n: real(1, 10^19, 1)", "2:14: 10^19 does not fit in 64 bits"},
      {"input:\n- a: list(n, int(1, 9))\n- n: int(1, 9)", "2:11: unknown name 'n'"},
      {"input:\n- n: int(1, 9)\n- n: int(1, 9)", "3:3: the name 'n' is already in use"},
      {"input:\n- n: int(1, 9)\n  g: grid(n, n, int(0, 1))", "3:6: grid(n, n, int(0, 1)) spans lines"},
      {"input:\n- repeat: 2", "2:3: the key 'each' is missing"},
      {"input:\n- sum: int(1, 9)", "2:3: 'sum' is reserved"},
  };
  for (const auto& [text, start] : mistakes) EXPECT_THAT(error_in(text), StartsWith(start)) << text;
}

TEST_F(ProblemYaml, StatementDerivesItsConstraintsAndStaysText) {
  const std::string text = render_statement(load(R"yaml(
title: "T\e[2J"
reference: r.cpp
input:
  - n: int(1, 10^5)
    q: int(1, n)
  - a: list(n, int(-10^9, 10^9), distinct)
  - repeat: q
    each:
      - s: string(int(1, 5), "a-z")
tests: [{group: small, points: 30, with: {n: 1..9}}])yaml"));
  EXPECT_THAT(text, StartsWith("# T\\x1b[2J\n"));
  EXPECT_THAT(
      text, HasSubstr("- A line with, in this order:\n  - $n$: an integer from $1$ to $10^5$.\n"
                      "  - $q$: an integer from $1$ to $n$.\n"
                      "- A line with $a$: $n$ distinct values, each an integer from $-10^9$ to $10^9$.\n"
                      "- $q$ times:\n  - A line with $s$: a string of $1$ to $5$ characters from `a-z`.\n"));
  EXPECT_THAT(text, HasSubstr("| small | 30 | $1 \\le n \\le 9$. |"));
}

}  // namespace
}  // namespace judge::test
