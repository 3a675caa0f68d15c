// Tests that are chosen by their answers: generation 3, the key `answer`, and the check `constant`.

#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Answers : public CommandTest {
 protected:
  // Two Sum, on bounds where random numbers hardly ever have a pair.
  void write_two_sum(const std::string& more) const {
    write("pair.c", c_program(R"(static long x[50]; long found = -1;
        for (int i = 0; i < a; i++) { scanf("%ld", x + i); for (int j = 0; j < i; j++) if (x[i] + x[j] == b) found = i + 1; }
        printf("%ld\n", found);)"));
    write("problem.yaml",
          "seed: s\ninput: 'n: int(2, 50), k: int(2, 2e9); a: list(n, int(1, 10^9))'\nreference: pair.c\n" +
              more);
  }

  // The inputs and answers that `judge gen` writes, by the test's name.
  [[nodiscard]] std::map<std::string, std::pair<std::string, std::string>> generated(
      Strings more = {}) const {
    fs::remove_all(path() / "out");
    more.insert(more.begin(), {"gen", "problem.yaml", "--out", "out"});
    const Finished run = judge(more);
    EXPECT_EQ(run.status, 0) << run.err;
    std::map<std::string, std::pair<std::string, std::string>> tests;
    for (const fs::path file : visible_names(path() / "out")) {
      const std::string name = file.stem();
      if (file.extension() == ".in")
        tests[name] = {read("out/" + name + ".in"), read("out/" + name + ".ans")};
    }
    return tests;
  }

  [[nodiscard]] size_t count_answers(const std::string& answer) const {
    return static_cast<size_t>(
        std::ranges::count_if(generated(), [&](const auto& test) { return test.second.second == answer; }));
  }
};

TEST_F(Answers, TheDefaultTestsSpreadTheirAnswers) {
  write_two_sum("generation: 2");
  EXPECT_GT(count_answers("-1\n"), 33);
  write_two_sum("");
  EXPECT_THAT(count_answers("-1\n"), AllOf(::testing::Gt(12), ::testing::Lt(30)));
}

// A problem that states `generation: 3` must get the same tests in every later release.
TEST_F(Answers, BytesOfGenerationThreeArePinned) {
  write_two_sum("generation: 3");
  std::string inputs;
  for (const auto& [name, test] : generated()) inputs += test.first;
  EXPECT_EQ(hash_of({inputs}).substr(0, 16), "a742cbd7a6216d58");
}

TEST_F(Answers, ATestIsTheSameWhetherOrNotTheOthersAreAskedFor) {
  write_two_sum("");
  use_own_cache();
  const auto one = generated({"--test", "main/041"});
  ASSERT_EQ(one.size(), 1);
  EXPECT_EQ(generated().at("main-041"), one.begin()->second);
}

TEST_F(Answers, SomeTestsLieOnEachSideOfAThreshold) {
  write(
      "problem.yaml",
      "seed: s\ninput: 'n: int(1, 1000), k: int(1, 10^18); a: list(n, int(1, 10^9))'\nreference: enough.c\n");
  const auto comparing = [](const std::string& condition) {
    return c_program(R"(long sum = 0, x; while (scanf("%ld", &x) == 1) sum += x; puts()" + condition +
                     R"( ? "YES" : "NO");)");
  };
  write("enough.c", comparing("sum >= b"));
  EXPECT_THAT(verdict("strict.c", comparing("sum > b + (a < 3 ? -1 : 0)")), StartsWith("WA"));
  EXPECT_THAT(verdict("lax.c", comparing("sum + (a < 3 ? 0 : 1) >= b")), StartsWith("WA"));
}

TEST_F(Answers, AnEntryCanAskForItsAnswers) {
  write_two_sum("tests: [{group: pair, count: 6, answer: not -1}, {group: early, count: 4, answer: 2^1..3}]");
  const auto tests = generated();
  EXPECT_EQ(tests.size(), 10);
  for (const auto& [name, test] : tests) {
    EXPECT_NE(test.second, "-1\n") << name;
    EXPECT_TRUE(name.starts_with("pair") || std::stoi(test.second) <= 3) << name;
  }
  EXPECT_THAT(tests.at("pair-006").first, StartsWith("50 "));
  write_two_sum("tests: [{count: 1, answer: 51..60}]");
  EXPECT_THAT(judge({"gen", "problem.yaml", "--out", "none"}).err,
              HasSubstr("the answer breaks 'answer: 51..60'"));
  write_two_sum("tests: [{count: 1, answer: 9..1}]");
  EXPECT_THAT(judge({"gen", "problem.yaml", "--out", "none"}).err,
              HasSubstr("problem.yaml:4:28: expected a number such as 10^9, or a range"));
}

TEST_F(Answers, APromiseHoldsInTestsSearchesAndShrinking) {
  write_two_sum("answer: not -1");
  EXPECT_EQ(count_answers("-1\n"), 0);
  write("second.c", c_program("puts(\"2\");"));
  const Json found =
      judge({"stress", "problem.yaml", "second.c", "--seed", "1", "--json"}).json()["counterexample"];
  EXPECT_EQ(found["expected"], "3\n");
  EXPECT_THAT(judge({"show", "problem.yaml"}).out, HasSubstr("no line of the answer is"));
  write_two_sum("answer: not -1\nexamples: [{input: \"2 9\\n1 1\"}]");
  EXPECT_THAT(judge({"gen", "problem.yaml", "--out", "none"}).err,
              HasSubstr("examples/001 is not a valid test"));
}

TEST_F(Answers, OnlyTheCasesThatBreakAPromiseAreLeftOut) {
  write("problem.yaml",
        "input: 't: int(1, 1000); repeat t { x: int(1, 10^9) }'\nreference: half.py\nanswer: not odd\ntests: "
        "[{count: 2}]");
  write("half.py", "for _ in range(int(input())):\n x = int(input())\n print('odd' if x % 2 else x // 2)");
  const auto [input, answer] = generated().at("main-002");
  EXPECT_GT(std::stoi(input), 400);
  EXPECT_THAT(answer, Not(HasSubstr("odd")));
}

TEST_F(Answers, ALargestTestThatLosesMostOfItsCasesIsDrawnAgainOrWarnedAbout) {
  write("problem.yaml",
        "input: 't: int(1, 1000); repeat t, index: i { x: int(1, 9), const(i) }'\nreference: first.py\n"
        "answer: not late\ntests: [{count: 2}]");
  write("first.py", "for i in range(int(input())): print('late' if i > 9 else i)");
  EXPECT_THAT(judge({"gen", "problem.yaml", "--out", "out"}).err, HasSubstr("so main/002 may be small"));
}

TEST_F(Answers, ValidateFailsAGroupThatAConstantOutputPasses) {
  const Strings validate{"validate", "problem.yaml", "--check", "constant"};
  write_two_sum("tests: [{group: none, points: 40, count: 4, answer: -1}, {group: any, points: 60}]");
  const Finished run = judge(validate);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("printing '-1' whatever the input is passes the group none"),
                             Not(HasSubstr("group any"))));
  write_two_sum("tests: [{group: few, points: 40, count: 2}, {group: any, points: 60}]");
  EXPECT_EQ(judge(validate).status, 0);
}

TEST_F(Answers, TheLastTestHasAsManyCasesAsFitAtFullSize) {
  write("zero.py", "print(0)");
  write("problem.yaml",
        R"(input: 't: int(1, 10^4); repeat t, sum n: 2000 { n: int(2, 2000); a: list(n, int(1, 9)) }'
reference: zero.py
tests: [{group: few, count: 1, with: {n: 2..100, t: 1..10}}, {group: some, count: 1, with: {n: 2..100}}, {count: 1}])");
  const auto tests = generated();
  EXPECT_THAT(tests.at("few-001").first, StartsWith("10\n100\n"));
  EXPECT_THAT(tests.at("some-001").first, StartsWith("20\n100\n"));
  EXPECT_THAT(tests.at("main-001").first, StartsWith("1\n2000\n"));
}

}  // namespace
}  // namespace judge::test
