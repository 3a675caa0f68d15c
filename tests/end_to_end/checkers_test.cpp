// Custom checkers, validators and generators.

#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

const std::string kInputAndReference = "input: [{a: 'int(1, 1000)', b: 'int(1, 1000)'}]\nreference: sum.c\n";

class Checkers : public CommandTest {
 protected:
  Checkers() { write("sum.c", kSumInC); }

  // The result of a right solution under a Python checker.
  Json checked_by(const std::string& body, const std::string& options = "protocol: testlib",
                  const std::string& more = "") {
    write("check.py", "import os, sys\n" + body);
    write_sum_problem(fmt::format("checker: {{source: check.py, {}}}\n{}", options, more));
    return grade("sum.c", kSumInC);
  }
  std::string said(const std::string& body, const std::string& options = "protocol: testlib") {
    const Json result = checked_by(body, options);
    return result["verdict"].get<std::string>() + " " + result["message"].get<std::string>();
  }
};

TEST_F(Checkers, TestlibGetsThreeFilesAndSpeaksByExitStatus) {
  EXPECT_EQ(said("i, o, a = (open(f).read() for f in sys.argv[1:4])\nassert o == a and len(i.split()) == 2 "
                 "and sys.argv[4:] == ['-x', 'y z']",
                 "args: [-x, y z]"),
            "AC ");
  for (const int status : {1, 2, 4, 8})
    EXPECT_EQ(said(fmt::format("print('nope', file=sys.stderr)\nexit({})", status)), "WA examples/001: nope");
  EXPECT_THAT(said("exit(3)"), StartsWith("JE examples/001: the checker (check.py) failed"));
}

TEST_F(Checkers, IcpcGetsTheOutputOnStandardInputAndAFeedbackFolder) {
  EXPECT_EQ(said("exit(42 if sys.stdin.read() == open(sys.argv[2]).read() and os.listdir(sys.argv[3]) == [] "
                 "else 43)",
                 "protocol: icpc"),
            "AC ");
  EXPECT_EQ(said("open(sys.argv[3] + 'judgemessage.txt', 'w').write('why\\n')\nexit(43)", "protocol: icpc"),
            "WA examples/001: why");
  EXPECT_THAT(said("exit(0)", "protocol: icpc"), AllOf(StartsWith("JE"), HasSubstr("not 42 or 43")));
}

TEST_F(Checkers, ACheckerThatCrashesHangsOrDoesNotCompileIsAJudgeError) {
  EXPECT_THAT(said("1 / 0"), AllOf(StartsWith("JE"), HasSubstr("ZeroDivisionError")))
      << "Python's status 1 is not a verdict";
  EXPECT_THAT(said("os.abort()"), StartsWith("JE"));
  EXPECT_THAT(said("def ("), StartsWith("JE the checker (check.py) does not compile"));
  const Json hung = checked_by("for _ in range(10**10): pass", "protocol: testlib", "limits: {time: 100ms}");
  EXPECT_EQ(hung["verdict"], "JE");
  EXPECT_TRUE(hung["score"].is_null());
}

TEST_F(Checkers, PartialScores) {
  EXPECT_EQ(checked_by("print('points 0.25 ok', file=sys.stderr)\nexit(7)")["score"], 25);
  EXPECT_EQ(checked_by("print('partially correct (1) ok', file=sys.stderr)\nexit(1)")["score"], 1);
  EXPECT_EQ(checked_by("print('points 0', file=sys.stderr)\nexit(7)")["verdict"], "WA");
  EXPECT_EQ(checked_by("print('points 5', file=sys.stderr)\nexit(7)")["verdict"], "JE");
  EXPECT_EQ(checked_by("open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\nexit(42)",
                       "protocol: icpc")["score"],
            50);
  // The examples earn 3 and 42 out of 50.
  const std::string by_output = "open(sys.argv[3] + 'score.txt', 'w').write(input())\nexit(42)";
  EXPECT_EQ(checked_by(by_output, "protocol: icpc, out_of: 50",
                       "tests: [{group: examples, points: 10, scoring: each}]")["score"],
            4.5);
  EXPECT_EQ(
      checked_by(by_output, "protocol: icpc, out_of: 50", "tests: [{group: examples, points: 10}]")["score"],
      0.6);
}

TEST_F(Checkers, GeneratorProgramsMakeTests) {
  write("gen.py", "import sys\nprint(sys.argv[1], int(sys.argv[2]) % 1000 + 1)");
  write_sum_problem(kInputAndReference + "tests: [{generator: gen.py, args: [7, '{seed}'], count: 2}]");
  ASSERT_EQ(judge({"gen", "problem.yaml", "--out", "o"}).status, 0);
  EXPECT_THAT(read("o/main-001.in"), StartsWith("7 "));
  EXPECT_NE(read("o/main-001.in"), read("o/main-002.in"));
  write_sum_problem(kInputAndReference + "tests: [{generator: gen.py, args: [0, 0]}]");
  EXPECT_THAT(verdict("sum.c", kSumInC),
              AllOf(StartsWith("JE from the generator (gen.py), main/001 does not fit"),
                    HasSubstr("below its minimum")));
  write_sum_problem(kInputAndReference + "tests: [{generator: gen.py}]");
  EXPECT_THAT(verdict("sum.c", kSumInC), StartsWith("JE the generator (gen.py) failed on main/001"));
}

TEST_F(Checkers, AValidatorFiltersGeneratedInputsAndRefusesWrittenOnes) {
  write("valid.c", c_program(R"(if (a < b) return 42; fputs("a must be less than b", stderr); return 43;)"));
  write_sum_problem(kInputAndReference + "validator: {source: valid.c, protocol: icpc}");
  EXPECT_EQ(verdict("picky.c", c_program(R"(assert(a < b); printf("%ld\n", a + b);)")), "AC ");
  write("wrong.c", c_program(R"(printf("%ld\n", a > 50 ? 0 : a + b);)"));
  EXPECT_EQ(
      judge({"stress", "problem.yaml", "wrong.c", "--json", "--seed", "1"}).json()["counterexample"]["input"],
      "51 52\n");
  write("tests/x.in", "5 5\n");
  const Finished refused = judge({"run", "problem.yaml", "sum.c"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(StartsWith("tests/x.in:1:1:"), HasSubstr("a must be less than b")));
}

TEST_F(Checkers, AValidatorMayAssertButNotCrash) {
  write("valid.py", "assert int(input().split()[0]) < 1000");
  write_sum_problem(kInputAndReference + "validator: valid.py\ntests: [{count: 1}]");
  const Finished run = judge({"run", "problem.yaml", "sum.c"});
  EXPECT_EQ(run.status, 0) << run.out;
  write("valid.py", "[0, 0][int(input().split()[0])]");
  EXPECT_THAT(verdict("sum.c", kSumInC),
              AllOf(StartsWith("JE the validator (valid.py) failed"), HasSubstr("IndexError")));
}

TEST_F(Checkers, AReferenceWithPartialCreditContradictsItsExample) {
  const Json result =
      checked_by("print('points 0.5', file=sys.stderr)\nexit(7)", "protocol: testlib", "reference: sum.c");
  EXPECT_THAT(result["message"], StartsWith("the reference (sum.c) contradicts examples/001"));
}

TEST_F(Checkers, WireConnectionsTakesAnyOptimalWiringAndGivesAReasonForTheRest) {
  // The board is W W B W B B.
  for (const auto& [output, message] : std::vector<std::pair<std::string, std::string>>{
           {"7 1 3 2 5 4 6", ""},
           {"7 4 5 2 3 1 6", ""},
           {"7 1 3 3 4 2 6", "wire 2: dot 3 is already used"},
           {"7 1 2 3 4 5 6", "wire 1: both dots have the same colour"},
           {"6 1 3 2 5 4 6", "the wires cost 7, not the 6 claimed"},
           {"9 3 4 2 5 1 6", "the wires cost 9, but 7 is possible"},
           {"7 1 3 2 5x", "found '5x'"},
           {"7 1 3 2 5 4 6 0", "more output after the last wire"},
           {"7 1 3 2 5", "ends before wire 3"},
           {"7 1 99999999999 2 5 4 6", "from 1 to 6"},
           {"", "ends before the total"}}) {
    write("s.c", fmt::format("#include <stdio.h>\nint main() {{ puts(\"{}\"); }}", output));
    const Json result =
        judge({"run", "wire-connections", "s.c", "--test", "examples/001", "--json"}).json()["results"][0];
    EXPECT_EQ(result["verdict"], message.empty() ? "AC" : "WA") << output;
    EXPECT_THAT(result["message"], HasSubstr(message));
  }
}

}  // namespace
}  // namespace judge::test
