// `judge stress` as a whole.

#include <csignal>

#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

const std::string kInput = "a: int(1, 1000), b: int(1, 1000)";
const std::string kDescribed = "input:\n  - a: int(1, 1000)\n    b: int(1, 1000)\nreference: sum.c\n";

// Adds, unless a >= 17 and b >= 5, when it does `fault` first.
std::string faulty(const std::string& fault) {
  return c_program("if (a >= 17 && b >= 5) { " + fault + R"( } printf("%ld\n", a + b);)");
}

class Stress : public CommandTest {
 protected:
  Stress() {
    write("sum.c", kSumInC);
    write("wrong.c", faulty("a = 0;"));
    write_sum_problem(kDescribed + "limits: {memory: 32MiB}");
  }

  Json stress(Strings arguments) const {
    arguments.insert(arguments.begin(), {"stress", "--json", "--seed", "5", "--cases", "600"});
    return judge(arguments).json();
  }
};

TEST_F(Stress, ACorrectSolutionPasses) {
  const Finished run = judge({"stress", "problem.yaml", "sum.c", "--cases", "100", "--json"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.json()["cases"], 100);
  EXPECT_TRUE(run.json()["counterexample"].is_null());
  EXPECT_THAT(judge({"stress", "problem.yaml", "sum.c", "--for", "200ms"}).out, StartsWith("No failure in "));
}

TEST_F(Stress, FindsAndShrinksEveryKindOfFailure) {
  for (const auto& [verdict, fault] : std::map<std::string, std::string>{
           {"WA", "a = 0;"},
           {"RTE", "abort();"},
           {"TLE", "for (volatile long i = 0; i < 100000000000; i++) {}"},
           {"MLE",
            "volatile char* p = malloc(64 << 20); for (int i = 0; i < 64 << 20; i += 4096) p[i] = 1;"}}) {
    write("s.c", faulty(fault));
    const Json found = stress({"problem.yaml", "s.c", "--time-limit", "0.5"})["counterexample"];
    EXPECT_EQ(found["verdict"], verdict);
    EXPECT_EQ(found["input"], "17 5\n");
    EXPECT_EQ(found["expected"], "22\n");
  }
}

TEST_F(Stress, ShrinkingKeepsToTheSameFailure) {
  write("gen.c", R"(#include <stdio.h>
    int main() { puts("900 900"); })");
  write("s.c", c_program(R"(if (a >= 500) abort(); if (a >= 100) return 1; puts("0");)"));
  const Json found = stress({"problem.yaml", "s.c", "--generator", "gen.c"})["counterexample"];
  EXPECT_EQ(found["input"], "500 1\n");
  EXPECT_THAT(found["message"], HasSubstr("SIGABRT"));
}

TEST_F(Stress, TheSameSeedGivesTheSameResultAtAnyNumberOfJobs) {
  write("s.c", c_program(R"(printf("%ld\n", (a * 7919 + b * 104729) % 61 == 7 && a > 30 ? 0 : a + b);)"));
  const Json one = stress({"problem.yaml", "s.c", "-j1"});
  const Json many = stress({"problem.yaml", "s.c", "-j8"});
  EXPECT_EQ(one["verdict"], "WA");
  EXPECT_EQ(one["cases"], many["cases"]);
  EXPECT_EQ(one["counterexample"], many["counterexample"]);
}

TEST_F(Stress, PrintsTheEvidenceAndACommandThatRepeatsIt) {
  const Finished run = judge({"stress", "wrong.c", "--reference", "sum.c", "--input", kInput});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("1 | 17 5\n"), HasSubstr("> 1 | 22    > 1 | 5\n"), HasSubstr("Seed ")));
  program = "/bin/sh";
  EXPECT_EQ(judge({"-c", std::string(split_lines(run.out).back())}).out, run.out);
}

TEST_F(Stress, SavedCounterexampleBecomesATestOnce) {
  write_sum_problem(kDescribed + "tests: []");
  EXPECT_EQ(judge({"run", "problem.yaml", "wrong.c", "--test", "examples/001"}).status, 0);
  const std::string file = stress({"problem.yaml", "wrong.c", "--save"})["counterexample"]["saved"];
  EXPECT_EQ(read(file), "17 5\n");
  stress({"problem.yaml", "wrong.c", "--save"});
  EXPECT_EQ(std::distance(fs::directory_iterator(path() / "tests"), {}), 1);
  EXPECT_EQ(judge({"run", "problem.yaml", "wrong.c", "--test", "saved/001"}).status, 1);
}

TEST_F(Stress, AHandWrittenFailureIsShrunkToo) {
  write("tests/odd.in", "777 999\n");
  write("s.c", c_program(R"(printf("%ld\n", a == 777 && b > 600 ? 0 : a + b);)"));
  EXPECT_EQ(stress({"problem.yaml", "s.c"})["counterexample"]["input"], "777 601\n");
}

TEST_F(Stress, BruteForceAnswersInsideItsRangeAndOnlyThere) {
  write("picky.c", c_program(R"(assert(a <= 20); printf("%ld\n", a + b);)"));
  write_sum_problem(kDescribed + "brute: {source: picky.c, with: {a: 1..20}}");
  EXPECT_EQ(stress({"problem.yaml", "sum.c"})["verdict"], "AC");
  // A reference that is wrong only in the range is caught by it.
  write("sum.c", c_program(R"(printf("%ld\n", a == 3 ? 0 : a + b);)"));
  EXPECT_EQ(stress({"problem.yaml", "sum.c"})["counterexample"]["input"], "3 1\n");
  write("copy.c", read("sum.c"));
  EXPECT_THAT(stress({"problem.yaml", "copy.c"})["message"],
              StartsWith("the reference (sum.c) disagrees with the brute force (picky.c)"));
}

TEST_F(Stress, BruteForceWithoutARangeGivesWayWhereItCannotCope) {
  write(
      "greedy.c",
      c_program(
          R"(if (a > 500) { volatile char* p = malloc(1L << 31); for (long i = 0; i < 1L << 31; i += 4096) p[i] = 1; } printf("%ld\n", a + b);)"));
  write_sum_problem(kDescribed + "brute: greedy.c");
  EXPECT_EQ(stress({"problem.yaml", "sum.c"})["verdict"], "AC");
}

TEST_F(Stress, AFailingReferenceIsNotBlamedOnTheSolution) {
  write("crash.c", faulty("abort();"));
  const Finished run = judge({"stress", "sum.c", "--reference", "crash.c", "--input", kInput, "--json"});
  EXPECT_EQ(run.status, 3);
  EXPECT_TRUE(run.json()["counterexample"].is_null());
  EXPECT_THAT(run.json()["message"],
              AllOf(StartsWith("the reference (crash.c) failed"), HasSubstr("The input:")));
}

TEST_F(Stress, AGeneratorWithoutADescriptionGivesTheShortestFailureSeen) {
  write("gen.c", R"(#include <stdio.h>
    #include <stdlib.h>
    int main(int count, char** words) { printf(atoi(words[1]) == 300 ? "17 5\n" : "%d 500\n", 100 + atoi(words[1])); })");
  const Json found = stress({"wrong.c", "--reference", "sum.c", "--generator", "gen.c"});
  EXPECT_EQ(found["cases"], 1);
  EXPECT_EQ(found["counterexample"]["input"], "17 5\n");
  EXPECT_THAT(stress({"wrong.c", "--reference", "sum.c", "--generator", "gen.c", "--input",
                      "a: int(1, 9)"})["message"],
              StartsWith("with the seed 5, the generator (gen.c) wrote an input that does not fit"));
}

TEST_F(Stress, ClassSolutionsAndTolerancesWork) {
  const Json found = stress({"score-difference", JUDGE_SOURCE_DIR
                             "/problems/score-difference/solutions/wrong_answer/straight_line.cpp"});
  EXPECT_EQ(found["verdict"], "WA");
  write("close.c", c_program(R"(printf("%.9f\n", a + b + 1e-8);)"));
  EXPECT_EQ(stress({"problem.yaml", "close.c", "--tolerance", "1e-6"})["verdict"], "AC");
}

TEST_F(Stress, InterruptPrintsTheBestSoFar) {
  // It takes its time on everything smaller than the first failure, so the signal comes while shrinking.
  write("gen.c", "#include <stdio.h>\nint main() { puts(\"900 900\"); }");
  write("s.c", c_program(R"(if (a + b < 1800) { prctl(PR_SET_NAME, "waiting"); sleep(30); } puts("0");)"));
  Started started = start({"stress", "problem.yaml", "s.c", "--generator", "gen.c", "--time-limit", "20"});
  ASSERT_NE(await_process("waiting"), 0);
  ::kill(started.pid(), SIGINT);
  const Finished run = started.wait();
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(StartsWith("Interrupted."), HasSubstr("1 | 900 900\n")));
  EXPECT_THAT(sandboxed_processes(), IsEmpty());
}

TEST_F(Stress, BadUsageIsExplained) {
  write("silent.c", "int main() {}");
  fs::rename(path() / "problem.yaml", path() / "named.yaml");
  for (const auto& [arguments, start] : std::vector<std::pair<Strings, std::string>>{
           {{"silent.c"}, "there is no sample and no statement"},
           {{"sum.c", "sum.c", "--reference", "sum.c"}, "give the brute force either"},
           {{"sum.c", "--input", kInput, "--checker", "lines", "--tolerance", "1"},
            "give either --checker or"},
           {{"sum.c", "--reference", "sum.c", "--input", "a: int(1, 9); b: lst(a)"},
            "--input:1:18: unknown type 'lst'"},
           {{"sum.c", "--reference", "sum.c", "--input", "a: int(1, 9); require a > 9"},
            "--input:1:23: no input could be generated"},
           {{"named.yaml", "sum.c", "--input", "a: int(0, 0), b: int(1, 9)"},
            "--input allows an input that the problem does not"}}) {
    EXPECT_THAT(stress(arguments)["error"], StartsWith(start));
  }
  write("broken.c", "int main( {");
  EXPECT_EQ(judge({"stress", "named.yaml", "broken.c"}).status, 1);
}

class Sanitizers : public InSetting {};

TEST_P(Sanitizers, FindWhatAPlainBuildHides) {
  write_sum_problem(kDescribed + "limits: {memory: 16MiB}");
  write("sum.c", kSumInC);
  EXPECT_EQ(verdict("fine.c", c_program(R"(volatile char* leak = malloc(9); printf("%ld\n", a + b);)"),
                    {"--sanitize", "--test", "examples"}),
            "AC ");
  const std::string overrun = faulty("volatile char* p = malloc(a); p[a] = 1;");
  EXPECT_EQ(verdict("heap.c", overrun), "AC ");
  EXPECT_THAT(verdict("heap.c", overrun, {"--sanitize"}),
              AllOf(StartsWith("RTE"), HasSubstr("heap-buffer-overflow"), HasSubstr("heap.c:")));

  write("shift.cpp",
        "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); volatile int x = 1 << a; "
        "printf(\"%d\", a + b); }");
  const Json found = judge({"stress", "problem.yaml", "shift.cpp", "--sanitize", "--json", "--seed", "1"})
                         .json()["counterexample"];
  EXPECT_EQ(found["input"], "32 1\n");
  EXPECT_THAT(found["message"], StartsWith("shift.cpp:2:"));
}

INSTANTIATE_TEST_SUITE_P(In, Sanitizers, ::testing::ValuesIn(all_settings()), setting_name);

}  // namespace
}  // namespace judge::test
