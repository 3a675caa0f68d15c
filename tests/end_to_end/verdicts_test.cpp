// Every verdict, from real programs, in every tier and as both kinds of user.

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Verdicts : public InSetting {
 protected:
  Verdicts() { write_sum_problem("limits: {time: 2s, memory: 64MiB, output: 1MiB}"); }
};

TEST_P(Verdicts, AcceptedAndWrongAnswer) {
  const Json result = grade("sum.c", kSumInC);
  EXPECT_EQ(result["verdict"], "AC");
  EXPECT_EQ(result["score"], 100);
  EXPECT_GT(result["tests"][0]["memory_kib"], 0);
  EXPECT_LT(result["tests"][0]["memory_kib"], 4096) << "the judge's own size must not count";
  EXPECT_EQ(verdict("wrong.c", c_program(R"(printf("%ld\n", a == 1 ? 3 : a - b);)")),
            "WA examples/002: line 1, token 1: expected '42', found '-2'");
}

TEST_P(Verdicts, TimeLimit) {
  const Json spinning = grade("spin.c", c_program("for (volatile long i = 0; i < 100000000000; i++) {}"),
                              {"--time-limit", "0.15"});
  EXPECT_EQ(spinning["verdict"], "TLE");
  EXPECT_GE(spinning["tests"][0]["cpu_ms"], 150);
  EXPECT_EQ(spinning["tests"][0]["rerun"], true);
  EXPECT_EQ(spinning["tests"][1]["verdict"], "SKIP");
  EXPECT_THAT(verdict("sleep.c", c_program("sleep(60);"), {"--time-limit", "100ms"}),
              AllOf(StartsWith("TLE"), HasSubstr("wall-clock")));
}

TEST_P(Verdicts, MemoryLimit) {
  EXPECT_THAT(
      verdict(
          "heap.c",
          c_program(
              "volatile char* p = malloc(200 << 20); for (int i = 0; i < 200 << 20; i += 4096) p[i] = 1;")),
      StartsWith("MLE"));
  EXPECT_THAT(verdict("global.c", c_program("for (int i = 0; i < sizeof big; i += 4096) big[i] = 1;",
                                            "volatile char big[100 << 20];")),
              StartsWith("MLE"));
}

TEST_P(Verdicts, OutputLimitHoweverTheProgramEnds) {
  const std::string flood = R"(for (int i = 0; i < 3000000; i++) puts("x");)";
  EXPECT_THAT(verdict("killed.c", c_program(flood)), StartsWith("OLE"));
  EXPECT_THAT(verdict("carries_on.c", c_program("signal(SIGXFSZ, SIG_IGN);" + flood)), StartsWith("OLE"));
  EXPECT_THAT(verdict("hangs.c", c_program("signal(SIGXFSZ, SIG_IGN);" + flood + "sleep(60);")),
              StartsWith("OLE"));
}

TEST_P(Verdicts, RuntimeError) {
  EXPECT_THAT(verdict("assert.c", c_program("assert(a == 0);")),
              AllOf(StartsWith("RTE"), HasSubstr("SIGABRT"), HasSubstr("Assertion")));
  EXPECT_THAT(verdict("null.c", c_program("*(volatile int*)(a - a) = 1;")),
              AllOf(StartsWith("RTE"), HasSubstr("segmentation fault")));
  EXPECT_EQ(verdict("status.c", c_program(R"(printf("%ld\n", a + b); return 7;)")),
            "RTE examples/001: exited with status 7");
}

TEST_P(Verdicts, CompileError) {
  const Json result = grade("broken.c", "int main( {");
  EXPECT_EQ(result["verdict"], "CE");
  EXPECT_EQ(result["score"], 0);
  EXPECT_THAT(result["message"], HasSubstr("broken.c:1:"));
  EXPECT_EQ(result["tests"][0]["verdict"], "SKIP");
}

TEST_P(Verdicts, JudgeError) {
  write_sum_problem("reference: crash.c");
  write("crash.c", c_program("abort();"));
  write("sum.c", kSumInC);
  const Finished run = judge({"run", "problem.yaml", "sum.c", "--json"});
  const Json result = run.json()["results"][0];
  EXPECT_EQ(run.status, 3);
  EXPECT_EQ(run.json()["isolation"], GetParam().tier);
  EXPECT_EQ(result["verdict"], "JE");
  EXPECT_TRUE(result["score"].is_null());
  EXPECT_THAT(result["message"], HasSubstr("the reference (crash.c) failed on examples/001"));
}

TEST_P(Verdicts, EveryLanguageCompilesAndRuns) {
  const Finished doctor = judge({"doctor", "--json"});
  const Json report = doctor.json();
  EXPECT_EQ(doctor.status, 0);
  EXPECT_EQ(report["isolation"], GetParam().tier);
  EXPECT_GE(report["languages"].size(), 9U);
  for (const Json& language : report["languages"]) EXPECT_EQ(language["status"], "ok") << language;
}

INSTANTIATE_TEST_SUITE_P(In, Verdicts, ::testing::ValuesIn(all_settings()), setting_name);

}  // namespace
}  // namespace judge::test
