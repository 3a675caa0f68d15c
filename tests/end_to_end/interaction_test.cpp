#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

// Asks for a sum. `first` runs before that, and `last` after a right reply.
std::string interactor(std::string_view first = "", std::string_view last = "") {
  return fmt::format(R"(#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int count, char** words) {{
  long a, b, sum;
  fscanf(fopen(words[1], "r"), "%ld %ld", &a, &b);
  {}
  printf("%ld %ld\n", a, b);
  fflush(stdout);
  if (scanf("%ld", &sum) != 1) abort();
  if (sum != a + b) return fputs("not the sum", stderr), 43;
  {}
  return 42;
}})",
                     first, last);
}

const std::string kRight = R"(printf("%ld\n", a + b); fflush(stdout);)";
const std::string kWrong = R"(puts("0"); fflush(stdout);)";

struct Race {
  std::string name;
  std::string interactor;
  std::string solution;
  std::string verdict;
  std::string message;
};

const std::vector<Race> kRaces{
    {"right", interactor(), c_program(kRight), "AC", ""},
    {"interactor_reads_to_the_end", interactor("", "while (getchar() != EOF) {}"), c_program(kRight), "AC",
     ""},
    {"solution_reads_to_the_end", interactor(), c_program(kRight + "while (getchar() != EOF) {}"), "AC", ""},
    {"wrong_then_crash", interactor(), c_program(kWrong + "abort();"), "WA", "not the sum"},
    {"wrong_then_crash_on_end_of_input", interactor(),
     c_program(kWrong + R"(assert(scanf("%ld", &a) == 1);)"), "WA", "not the sum"},
    {"wrong_then_write_on", interactor(), c_program("for (int i = 0; i < 100000; i++) {" + kWrong + "}"),
     "WA", "not the sum"},
    {"crash_before_replying", interactor(), c_program("abort();"), "RTE", "SIGABRT"},
    {"right_then_crash", interactor(), c_program(kRight + "abort();"), "RTE", "SIGABRT"},
    {"quit_while_the_interactor_writes",
     interactor(R"(for (int i = 0; i < 20000; i++) puts("hello there");)"), "int main() {}", "WA",
     "quit while"},
    {"interactor_crashes_at_once", interactor("abort();"), "int main() {}", "JE",
     "the interactor (talk.c) failed"},
    {"interactor_crashes_on_the_reply", interactor("", "abort();"), c_program(kRight), "JE",
     "the interactor (talk.c) failed"},
};

class Races : public CommandTest, public ::testing::WithParamInterface<Race> {};

TEST_P(Races, GiveOneVerdictTwoHundredTimes) {
  write("talk.c", GetParam().interactor);
  write("problem.yaml",
        "input: [{a: 'int(1, 999)', b: 'int(1, 999)'}]\ninteractor: {source: talk.c, protocol: icpc}\ntests: "
        "[{count: 200}]");
  const Json tests = grade("s.c", GetParam().solution, {"--all"})["tests"];
  ASSERT_EQ(tests.size(), 200U);
  for (const Json& test : tests) {
    ASSERT_EQ(test["verdict"], GetParam().verdict) << test;
    ASSERT_THAT(test["message"], HasSubstr(GetParam().message));
  }
}

INSTANTIATE_TEST_SUITE_P(Of, Races, ::testing::ValuesIn(kRaces),
                         [](const auto& each) { return each.param.name; });

class Interactive : public InSetting {
 protected:
  Interactive() {
    write("talk.c", interactor());
    write("problem.yaml",
          "limits: {time: 200ms, output: 1MiB}\ninteractor: {source: talk.c, protocol: icpc}\nexamples: "
          "[{input: 1 2}]");
  }
};

TEST_P(Interactive, LimitsHoldAndAMissingFlushGetsAHint) {
  EXPECT_EQ(
      verdict("ok.c", c_program(R"(FILE* out = fopen("/dev/stdout", "w"); fprintf(out, "%ld\n", a + b);)")),
      "AC ");
  EXPECT_THAT(verdict("stuck.c", c_program(R"(printf("%ld\n", a + b); scanf("%ld", &a);)")),
              AllOf(StartsWith("TLE"), HasSubstr("flush")));
  EXPECT_THAT(verdict("spin.c", c_program("for (volatile long i = 0; i < 100000000000; i++) {}")),
              AllOf(StartsWith("TLE"), Not(HasSubstr("flush"))));
  EXPECT_THAT(verdict("flood.c", c_program("for (int i = 0; i < 9000000; i++) putchar(' ');")),
              StartsWith("OLE"));
}

INSTANTIATE_TEST_SUITE_P(In, Interactive, ::testing::ValuesIn(all_settings()), setting_name);

using Interaction = CommandTest;

TEST_F(Interaction, AHangingInteractorIsNotBlamedOnTheSolution) {
  write("talk.c", interactor("sleep(100);"));
  write("problem.yaml",
        "limits: {time: 50ms}\ninteractor: {source: talk.c, protocol: icpc}\nexamples: [{input: 1 2}]");
  EXPECT_THAT(verdict("s.c", c_program(kRight)),
              StartsWith("JE examples/001: the interactor (talk.c) failed on this test"));
}

TEST_F(Interaction, ATestlibInteractorHandsOverToTheChecker) {
  write("talk.py",
        "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())");
  write("check.py",
        "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read().strip(): sys.exit('differs')");
  write_sum_problem("interactor: talk.py\nchecker: check.py");
  EXPECT_EQ(verdict("s.c", c_program(kRight)), "AC ");
  EXPECT_EQ(verdict("s.c", c_program(kWrong)), "WA examples/001: differs");
}

TEST_F(Interaction, TheEndOfInputTravelsBothWays) {
  const std::string talk =
      "import os, sys\nprint(open(sys.argv[1]).read(), flush=True)\nos.close(1)\nreply = sys.stdin.read()\n";
  const std::string solution = "import sys\nprint(sum(map(int, sys.stdin.read().split())))";
  write("check.py", "");
  write_sum_problem("interactor: talk.py\nchecker: check.py");
  write("talk.py", talk + "print('points 0.25', file=sys.stderr)\nexit(7)");
  EXPECT_EQ(grade("s.py", solution)["score"], 25);
  write("talk.py", talk + "exit(3)");
  EXPECT_THAT(verdict("s.py", solution), StartsWith("JE"));
  write("talk.py", talk + "typo");
  EXPECT_THAT(verdict("s.py", solution), AllOf(StartsWith("WA"), HasSubstr("NameError")));
}

TEST_F(Interaction, AFailureShowsBothSidesAndIsShrunk) {
  write("talk.c", interactor());
  write("ref.c", c_program(kRight));
  write("problem.yaml",
        "input: [{a: 'int(1, 999)', b: 'int(1, 999)'}]\ninteractor: {source: talk.c, protocol: "
        "icpc}\nreference: ref.c\nexamples: [{input: 1 2}]");
  write("s.c", c_program("if (a > 40) {" + kWrong + "} else {" + kRight + "}"));
  EXPECT_THAT(judge({"stress", "problem.yaml", "s.c"}).out,
              HasSubstr("Transcript\n    1 | interactor: 41 1\n    2 | solution:   0\n"));
  write("ref.c", c_program(kWrong));
  EXPECT_THAT(verdict("s.c", c_program(kRight)),
              StartsWith("JE the reference (ref.c) contradicts examples/001"));
}

class LongConversation : public CommandTest {
 protected:
  // The interactor sends the numbers below 1000, and wants each back.
  void set(std::string_view more) const {
    write("talk.c", R"(#include <stdio.h>
int main() {
  for (int i = 0, got; i < 1000; i++) {
    printf("%d\n", i), fflush(stdout);
    if (scanf("%d", &got) != 1 || got != i) return fprintf(stderr, "wrong at %d", i), 43;
  }
  return 42;
})");
    write("problem.yaml", fmt::format("interactor: {{source: talk.c, protocol: icpc}}\n{}\n", more));
  }

  static std::string echo(std::string_view at_900, std::string_view last = "") {
    return fmt::format(R"(#include <stdio.h>
#include <stdlib.h>
int main() {{
  for (int i = 0, n; i < 1000 && scanf("%d", &n) == 1; i++) {{
    if (n == 900) {{ {} }}
    printf("%d\n", n), fflush(stdout);
  }}
  {}
}})",
                       at_900, last);
  }
};

TEST_F(LongConversation, GivesOneVerdictTwoHundredTimes) {
  set("input: [a: 'int(1, 999)']\ntests: [{count: 200}]");
  for (const auto& [source, wanted] :
       {std::pair(echo(""), "AC"), {echo("puts(\"0\"), fflush(stdout), abort();"), "WA"}}) {
    const Json tests = grade("s.c", source, {"--all"})["tests"];
    ASSERT_EQ(tests.size(), 200U);
    for (const Json& test : tests) ASSERT_EQ(test["verdict"], wanted) << test;
  }
}

TEST_F(LongConversation, KeepsItsRulesAndAFailureItsTranscript) {
  set("examples: [{input: 1}]\nlimits: {time: 300ms, output: 100KiB}");
  EXPECT_THAT(grade("s.c", echo("n = 7;"))["tests"][0].dump(),
              AllOf(HasSubstr("\"wrong at 900\""), HasSubstr("interactor: 900\",\"solution:   7")));
  EXPECT_THAT(verdict("s.c", echo("abort();")), StartsWith("RTE"));
  EXPECT_THAT(verdict("s.c", echo("", "abort();")), StartsWith("RTE"));
  EXPECT_THAT(verdict("s.c", echo("return 0;")), StartsWith("WA"));
  EXPECT_THAT(verdict("s.c", echo("scanf(\"%d\", &n);")), AllOf(StartsWith("TLE"), HasSubstr("flush")));
  EXPECT_THAT(verdict("s.c", echo("", "printf(\"%200000d\", 0);")), StartsWith("OLE"));
}

}  // namespace
}  // namespace judge::test
