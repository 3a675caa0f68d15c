// `judge run` as a whole: scores, selection, reports and exit statuses.

#include <pty.h>

#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

const std::string kDescribed = "input:\n  - a: int(1, 1000)\n    b: int(1, 1000)\nreference: sum.c\n";

class Running : public CommandTest {
 protected:
  Running() {
    write("sum.c", kSumInC);
    write("small_only.c", c_program(R"(fputs("debug\n", stderr); printf("%ld\n", a > 100 ? 0 : a + b);)"));
    write_sum_problem(kDescribed);
  }

  static std::string verdicts_of(const Json& result) {
    std::string text;
    for (const Json& test : result["tests"]) text += test["verdict"].get<std::string>().front();
    return text;
  }
};

TEST_F(Running, ExitStatusIsTheHighestThatApplies) {
  EXPECT_EQ(judge({"run", "problem.yaml", "sum.c"}).status, 0);
  EXPECT_EQ(judge({"run", ".", "sum.c", "small_only.c"}).status, 1);
  for (const Strings& bad : std::vector<Strings>{{"run", "problem.yaml"},
                                                 {"run", "problem.yaml", "absent.c"},
                                                 {"run", "problem.yaml", "problem.yaml"},
                                                 {"run", "absent", "sum.c"},
                                                 {"run", ".", "sum.c", "--time-limit", "soon"},
                                                 {"run", ".", "sum.c", "-j", "0"},
                                                 {"run", ".", "sum.c", "--test", "nothing*"},
                                                 {"run", ".", "sum.c", "--isolation", "jail"},
                                                 {"rnu"},
                                                 {}}) {
    const Finished run = judge(bad);
    EXPECT_EQ(run.status, 2) << join(bad, " ");
    EXPECT_THAT(run.err, StartsWith("judge: "));
    EXPECT_EQ(run.out, "");
  }
}

TEST_F(Running, MalformedProblemGetsItsPlaceAndCause) {
  write("bad.yaml", "title: T\nlimits:\n  tiem: 2s\n");
  const Finished run = judge({"run", "bad.yaml", "sum.c", "--json"});
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(run.err, "bad.yaml:3:3: unknown key 'tiem'; did you mean 'time'?\n");
  EXPECT_THAT(run.json()["error"], StartsWith("bad.yaml:3:3"));

  write("bad.yaml", kDescribed + "examples:\n  - input: |\n      5 1001\n");
  EXPECT_THAT(judge({"run", "bad.yaml", "sum.c"}).err,
              AllOf(StartsWith("bad.yaml:7:9: examples/001"), HasSubstr("above its maximum 1000")));
}

TEST_F(Running, FailureShowsTheEvidenceAndACommandThatRepeatsIt) {
  write("it's a ünï dir/-x.c", read("small_only.c"));
  const Finished run = judge({"run", "problem.yaml", "it's a ünï dir/-x.c", "--memory-limit", "32MB"});
  EXPECT_THAT(run.out, AllOf(HasSubstr("Input"), HasSubstr("Expected"), HasSubstr("> 1 | 0\n"),
                             HasSubstr("1 | debug"), Not(HasSubstr("\x1b"))));

  const std::string after = run.out.substr(run.out.find("Repeat with\n"));
  const std::string command(split_lines(after).at(1));
  EXPECT_THAT(command, HasSubstr("--memory-limit 32MB --test main/"));
  program = "/bin/sh";
  const Finished again = judge({"-c", command});
  const auto evidence = [](const std::string& out) {
    return out.substr(out.find("WA on"), out.find("Repeat with") - out.find("WA on"));
  };
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(evidence(again.out), evidence(run.out));
  EXPECT_THAT(again.out, HasSubstr("0 of 1 test passed"));
}

TEST_F(Running, LeadingDashInAPathWorks) {
  write("-o.c", kSumInC);
  EXPECT_EQ(judge({"run", "problem.yaml", "--", "-o.c"}).status, 0);
}

TEST_F(Running, HostileOutputStaysText) {
  write(
      "junk.c",
      c_program(
          R"(for (int i = 0; i < 99999; i++) printf("\033[2J\xff\xc2\x9b"); fputs("\033]0;x\a", stderr);)"));
  const Finished text = judge({"run", "problem.yaml", "junk.c"});
  EXPECT_THAT(text.out,
              AllOf(HasSubstr(R"(\x1b[2J\xff\xc2\x9b)"), Not(HasSubstr("\x1b")), Not(HasSubstr("\a"))));
  EXPECT_LT(text.out.size(), 4000U);
  EXPECT_EQ(judge({"run", "problem.yaml", "junk.c", "--json"}).json()["results"][0]["verdict"], "WA");
}

TEST_F(Running, ScoresAndVerdictsDoNotDependOnJobsOrAll) {
  write_sum_problem(kDescribed + R"(tests:
  - {group: large, points: 50, count: 4, with: {a: 101..1000}}
  - {group: small, points: 20, count: 3, with: {a: 1..100}}
  - {group: both, points: 10, scoring: each, count: 3, with: {a: 1..100}}
  - {group: both, count: 1, with: {a: max}}
  - {group: after, points: 20, count: 2, with: {a: min}, needs: large})");
  const Json one = grade("s.c", read("small_only.c"), {"-j1"});
  EXPECT_EQ(verdicts_of(one), "AAWSSSAAAAAAWSS");
  EXPECT_EQ(one["score"], 27.5);
  EXPECT_EQ(one["max_score"], 100);
  EXPECT_EQ(verdicts_of(grade("s.c", read("small_only.c"), {"-j", "64"})), verdicts_of(one));
  const Json all = grade("s.c", read("small_only.c"), {"--all"});
  EXPECT_EQ(verdicts_of(all), "AAWWWWAAAAAAWAA");
  EXPECT_EQ(all["score"], one["score"]);
  EXPECT_EQ(all["message"], one["message"]);
}

TEST_F(Running, TestsAreChosenByGlobOrGroup) {
  write("tests/b10.in", "7  8 \r\n");
  write("tests/b9.in", "500 1");
  EXPECT_EQ(
      verdicts_of(grade("s.c", read("small_only.c"), {"--all", "--test", "saved", "--test", "ex*/002"})),
      "AWA");
}

TEST_F(Running, FaultsOfTheReferenceAreJudgeErrors) {
  write("sum.c", c_program(R"(printf("%ld\n", a * b);)"));
  EXPECT_THAT(verdict("s.c", kSumInC, {"--test", "main/001"}),
              StartsWith("JE the reference (sum.c) contradicts examples/001 (problem.yaml:2:"));
  write("sum.c", "int main( {");
  EXPECT_THAT(verdict("s.c", kSumInC), StartsWith("JE the reference (sum.c) does not compile"));
  write("sum.c", c_program("for (volatile long i = 0; i < 100000000000; i++) {}"));
  write_sum_problem(kDescribed + "limits: {time: 50ms}");
  EXPECT_THAT(verdict("s.c", kSumInC),
              AllOf(StartsWith("JE the reference (sum.c) failed"), HasSubstr("time limit")));
}

TEST_F(Running, TerminalGetsProgressAndColour) {
  int master = -1;
  int slave = -1;
  ASSERT_EQ(::openpty(&master, &slave, nullptr, nullptr, nullptr), 0);
  const Fd reader(master);
  const Fd terminal(slave);
  const auto shown = [&] {
    judge({"run", "problem.yaml", "sum.c", "--test", "examples"});
    std::string text(4096, '\0');
    text.resize(static_cast<size_t>(::read(reader.get(), text.data(), text.size())));
    return text;
  };
  in_child = [&] {
    ::dup2(slave, STDOUT_FILENO);
    ::dup2(slave, STDERR_FILENO);
  };
  EXPECT_THAT(shown(), AllOf(HasSubstr("0/2 running sum.c"), HasSubstr("\x1b[32mAC")));
  environment["NO_COLOR"] = "1";
  EXPECT_THAT(shown(), AllOf(HasSubstr("AC"), Not(HasSubstr("\x1b"))));
}

TEST_F(Running, ExamplesArePrintedBeforeTheOtherAnswersAreMade) {
  write("sum.c", c_program(R"(if (a != 1 && a != 20) sleep(40); printf("%ld\n", a + b);)"));
  in_child = [] { ::dup2(STDERR_FILENO, STDOUT_FILENO); };
  const Started started = start({"run", "problem.yaml", "small_only.c"});
  EXPECT_TRUE(eventually([&] { return contains(started.complaints(), "examples/002  AC"); }));
  EXPECT_TRUE(started.is_running());
}

TEST_F(Running, AFaultOfTheReferenceAfterTheExamplesStillDecides) {
  write("sum.c", c_program(R"(assert(a == 1 || a == 20); printf("%ld\n", a + b);)"));
  const Finished run = judge({"run", "problem.yaml", "small_only.c"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, AllOf(HasSubstr("the reference (sum.c) failed on main/"),
                             HasSubstr("JE (judge error)  no score")));
}

TEST_F(Running, AShortcutThatFailsIsGivenUp) {
  write("home/.config/judge/languages.yaml",
        "languages: {c: {shortcut: {needs: /bin/sh, add: ['-Wl,--nonsense'], unless: [collect2]}}}");
  EXPECT_EQ(verdict("s.c", kSumInC), "AC ");
  EXPECT_THAT(verdict("s.c", "int f(); int main() { f(); }"),
              AllOf(HasSubstr("undefined reference"), Not(HasSubstr("nonsense"))));
}

}  // namespace
}  // namespace judge::test
