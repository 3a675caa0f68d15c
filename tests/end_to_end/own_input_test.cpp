// `judge run a.cpp`: what it finds, runs and shows.

#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class OwnInput : public CommandTest {
 protected:
  void add(const std::string& name, std::string_view answer = "3") const {
    write(name + ".in", "1 2\n");
    write(name + ".out", answer);
  }

  [[nodiscard]] Strings names(Strings arguments) const {
    arguments.insert(arguments.begin(), {"run", "--json"});
    const Json result = judge(arguments).json()["results"][0];
    Strings found;
    for (const char* list : {"tests", "unjudged"}) {
      for (const Json& test : result[list]) found.push_back(test["name"]);
    }
    return found;
  }
};

TEST_F(OwnInput, TheSamplesAreFoundBesideTheSource) {
  for (const char* source :
       {"1/x.c", "2/x.c", "3/x.c", "4/a.c", "4/b.c", "5/solutions/accepted/x.c", "6/x.c"})
    write(source, kSumInC);
  add("1/7");
  add("2/samples/8");
  add("3/X/9");
  add("3/y/1");
  for (const char* name : {"4/a1", "4/B_1", "4/c1", "4/big"}) add(name);
  write("5/problem.yaml", "examples: [{input: 1 2, output: 3}]");
  EXPECT_THAT(names({"1/x.c"}), ElementsAre("tests/7"));
  EXPECT_THAT(names({"2/x.c"}), ElementsAre("tests/8"));
  EXPECT_THAT(names({"3/x.c"}), ElementsAre("tests/9"));
  write("1/a.out", "\177ELF");
  write("1/a.in", "1 2");
  for (const char* attempt : {"4/a1.c", "4/a_slow.c", "4/sol-a.c"}) write(attempt, kSumInC);
  for (const char* source : {"4/a.c", "4/a1.c", "4/a_slow.c", "4/sol-a.c"})
    EXPECT_THAT(names({source}), ElementsAre("tests/a1", "tests/big")) << source;
  EXPECT_EQ(judge({"run", "1/x.c"}).status, 0);
  EXPECT_THAT(judge({"run", "4/b.c"}).err, HasSubstr("are not run: tests/a1, tests/c1"));
  EXPECT_THAT(names({"5/solutions/accepted/x.c"}), ElementsAre("examples/001"));
  EXPECT_THAT(judge({"run", "6/x.c"}).err, HasSubstr("6/x.c: there is no problem.yaml beside it"));
}

TEST_F(OwnInput, TestsAreChosenByTheirNamesOnDisk) {
  write("a.c", kSumInC);
  for (const char* name : {"s/a1", "s/a[2]", "s/b1"}) add(name);
  write("s/mine.in", "5 6");
  for (const char* pattern : {"b*", "b1", "b1.in", "s/b1.in", "./s/b1.in", "tests/b1"})
    EXPECT_THAT(names({"s", "a.c", "--test", pattern}), ElementsAre("tests/b1")) << pattern;
  EXPECT_THAT(names({"s", "a.c", "--test", "a[2].in", "--test", "mine"}),
              ElementsAre("tests/a[2]", "tests/mine"));
}

TEST_F(OwnInput, AnInputWithoutAnAnswerIsShownAndNeverAccepted) {
  write("a.c", c_program(R"(assert(a); printf("%ld\n", a + b);)"));
  write("2.in", "5 6");
  const Finished alone = judge({"run", "a.c", "--json"});
  EXPECT_EQ(alone.status, 1);
  EXPECT_EQ(alone.json()["results"][0]["verdict"], "SKIP");
  EXPECT_EQ(alone.json()["results"][0]["unjudged"][0]["output"], "11\n");
  add("1");
  EXPECT_THAT(judge({"run", "a.c"}).out, AllOf(HasSubstr("1 | 11"), HasSubstr("1 of 1 test passed")));
  write("3.in", "0 0");
  EXPECT_THAT(judge({"run", "a.c"}).out, HasSubstr("\nRTE (run-time error)"));
  EXPECT_EQ(judge({"run", "a.c", "--gradescope", "r.json"}).status, 2);
  write("class/ann/a.c", kSumInC);
  EXPECT_THAT(judge({"grade", ".", "--submissions", "class", "--out", "o"}).err,
              HasSubstr("2.in: this input has no .ans"));
}

TEST_F(OwnInput, StandardInputGivesJustTheOutput) {
  write("a.c", c_program(R"(fputs("debug", stderr); printf("%ld\1", a + b); return a == 0;)"));
  write("in", "5 6\r\n");
  const Finished run = judge({"run", "a.c", "--stdin", "in"});
  EXPECT_EQ(fmt::format("{} {} {}", run.status, run.out, run.err), "0 11\1 debug\n");
  write("in", "0 1");
  EXPECT_THAT(judge({"run", "a.c", "--stdin", "in"}).err, HasSubstr(": exited with status 1"));
  write("b.yaml", "function: {class: A, method: f, parameters: {a: 'int[]'}, returns: int}\nexamples: []");
  write("b.py", "class A:\n  def f(self, a): return sum(a)");
  const std::string itself = std::exchange(program, "/bin/sh");
  EXPECT_EQ(judge({"-c", "echo '[4, 5]' | \"$0\" run b.py --stdin -", itself}).out, "9\n");
}

TEST_F(OwnInput, AllOfStandardErrorCanBeSeen) {
  add("1");
  write("a.c", c_program(R"(for (int i = 0; i < 50000; i++) fprintf(stderr, "<%d>\n", i); puts("3");)"));
  EXPECT_THAT(judge({"run", "a.c"}).out, Not(HasSubstr("<0>")));
  const std::string shown = judge({"run", "a.c", "--stderr"}).out;
  EXPECT_EQ(std::ranges::count(shown, '<'), 50000);
}

TEST_F(OwnInput, WarningsComeOnceAndDoNotHideErrors) {
  use_own_cache();
  add("a/1");
  add("a/2");
  write("a/x.c", c_program("int idle; puts(\"3\");"));
  const std::string first = judge({"run", "a/x.c"}).out;
  EXPECT_THAT(first, ::testing::ContainsRegex("a/x.c:[0-9:]+ warning: unused variable"));
  EXPECT_EQ(first.find("warning:"), first.rfind("warning:"));
  EXPECT_THAT(judge({"run", "a/x.c"}).out, Not(HasSubstr("warning")));
  write("a/x.c", c_program("int idle; typo;"));
  EXPECT_THAT(judge({"run", "a/x.c"}).out, AllOf(HasSubstr("error:"), Not(HasSubstr("warning"))));
}

TEST_F(OwnInput, ADifferenceIsSideBySideWithItsTokenMarked) {
  add("1", "x\n日本 Yes 7\n");
  write("a.py", "print('x 日本 YES 7')");
  EXPECT_THAT(judge({"run", "a.py"}).out,
              HasSubstr("  Expected            Output\n"
                        "    1 | x\n"
                        "  > 2 | 日本 Yes 7    > 1 | x 日本 YES 7\n"
                        "             ^^^                   ^^^\n"
                        "  Note: if the problem allows any case, add --ignore-case\n"));
  EXPECT_EQ(judge({"run", "a.py", "--ignore-case"}).status, 0);
}

TEST_F(OwnInput, NamedFilesAreSuggestedAndUsed) {
  add("s/1");
  write("a.py",
        "n = 'add'\nprint(sum(map(int, open(n + '.in').read().split())), file=open(n + '.out', 'w'))");
  EXPECT_THAT(judge({"run", "s", "a.py"}).out, HasSubstr("add --input-file add.in --output-file add.out"));
  EXPECT_EQ(judge({"run", "s", "a.py", "--input-file", "add.in", "--output-file", "add.out"}).status, 0);
  // The brute force need not follow suit.
  write("slow.c", kSumInC);
  EXPECT_EQ(judge({"stress", "a.py", "--reference", "slow.c", "--input", "a: int(1, 9), b: int(1, 9)",
                   "--cases", "9", "--input-file", "add.in", "--output-file", "add.out"})
                .status,
            0);
  EXPECT_THAT(judge({"run", "s", "a.py", "--input-file", "../x"}).err, HasSubstr("without a folder"));
}

TEST_F(OwnInput, ASanitizersFindingHasTheUsersLine) {
  add("1");
  write("lib.h", "inline int half(int* p) {\n  return p[5] / 2;\n}");
  for (const auto& [line, finding] : {std::pair("return std::vector<int>(2)[n + 2];", "a.cpp:4: Assertion"),
                                      {"return half(new int[n]);", "lib.h:2: "},
                                      {"return std::vector<int>().at(n);", "a.cpp:4: terminate called"},
                                      {"return n + 2147483647;", "a.cpp:4"}}) {
    write("a.cpp",
          fmt::format("#include <vector>\n#include \"lib.h\"\nint main(int n, char**) {{\n{}\n}}", line));
    EXPECT_THAT(judge({"run", "a.cpp", "--sanitize"}).out,
                HasSubstr(fmt::format("RTE on tests/1: {}", finding)));
  }
}

}  // namespace
}  // namespace judge::test
