#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

constexpr std::string_view kRecursiveSum =
    "def depth(n): return n and depth(n - 1) + 1\na, b = map(int, input().split())\nprint(depth(20000) - "
    "20000 + a + b)\n";

TEST_F(Icpc, PythonMeansPyPy) {
  installed({"pypy3"});
  const std::string adder = "print(sum(map(int, input().split())))\n";
  EXPECT_EQ(run("a.py", adder)["language"], "pypy");
  EXPECT_EQ(run("a.py", adder, {"--language", "python"})["language"], "python");
  EXPECT_EQ(run("a.py", "try: import numpy\nexcept ImportError: pass\n" + adder)["language"], "python");
  write("class/ann.py", adder);
  EXPECT_EQ(judge({"grade", "p", "--submissions", "class", "--out", "out", "--json"})
                .json()["submissions"][0]["language"],
            "pypy");

  put("submissions/accepted/a.py", "import __pypy__\n" + adder);
  put("submissions/accepted/old.py", "print sum(map(int, raw_input().split()))\n");
  put("submissions/accepted/older.py", "print(sum(map(int, raw_input().split())))\n");
  EXPECT_THAT(validate(),
              ElementsAre(Pair("accepted/a.py", "ok AC"), Pair("accepted/old.py", StartsWith("skipped")),
                          Pair("accepted/older.py", StartsWith("skipped"))));
  EXPECT_EQ(judge({"validate", "p", "--check", "solutions", "--language", "python"}).status, 1);
}

TEST_F(Icpc, PythonHasItsStockRecursionLimit) {
  EXPECT_THAT(outcome(kRecursiveSum, "a.py"), StartsWith("RTE"));
  EXPECT_EQ(run("a.py", kRecursiveSum, {"--recursion", "lifted"})["verdict"], "AC");
  EXPECT_THAT(outcome("import sys\nsys.setrecursionlimit(10**5)\n" + std::string(kRecursiveSum), "a.py"),
              StartsWith("AC"));
}

TEST_F(Packaging, ElsewhereDeepRecursionPassesWithANote) {
  write_sum_problem();
  const Json result = grade("a.py", kRecursiveSum);
  EXPECT_EQ(result["verdict"], "AC");
  EXPECT_THAT(result["notes"].dump(), HasSubstr("only because Python's recursion limit is lifted"));
  EXPECT_THAT(
      grade("a.py",
            "def f(n): return n and f(n - 1)\nprint(f(50) + sum(map(int, input().split())))")["notes"],
      IsEmpty());
  write_sum_problem("limits: {recursion: stock}\n");
  EXPECT_THAT(verdict("a.py", kRecursiveSum), StartsWith("RTE"));
}

TEST_F(Icpc, ItsLimitsOnCompilingAndValidatingHold) {
  use_own_cache();
  put("problem.yaml",
      "validation: custom\nlimits: {memory: 64, validation_memory: 1400, compilation_memory: 4}\n");
  put("output_validators/v.py",
      validator(fmt::format("if a == 1: held = b'x' * (1100 << 20)\n{}", kRightSum)));
  EXPECT_THAT(outcome(adding(), "a.cpp"), HasSubstr("needed more than 4 MiB"));
  write("home/.config/judge/languages.yaml", "languages: {c: {compile_time: 100ms}}");
  put("problem.yaml",
      "validation: custom\nlimits: {memory: 64, validation_memory: 1400, compilation_time: 60}\n");
  EXPECT_THAT(outcome("#define A(x) x x x x x x x x x x\nvolatile int v; void f() { A(A(A(A(v += v;)))) }\n" +
                      adding()),
              StartsWith("AC"));
}

TEST_F(Icpc, OddNamesAreRunOrNamed) {
  add_test("secret/10", 4);
  add_test("secret/a b.in/é [1]", 5);
  add_test("secret/x.files/testdata", 6);
  add_test("secret/-aside", 7);
  put("data/secret/input5.txt", "1 1\n");
  EXPECT_EQ(run("a.c", adding())["tests"].size(), 6);
  EXPECT_THAT(judge({"run", "p", "a.c"}).err,
              AllOf(HasSubstr("secret/-aside.in"), HasSubstr("secret/input5.txt"),
                    HasSubstr("secret/10 comes before secret/2")));
  fs::remove(path() / "p/data/secret/2.ans");
  fs::create_symlink("2.ans", path() / "p/data/secret/2.ans");
  EXPECT_THAT(refusal(), HasSubstr("2.ans"));
  fs::remove(path() / "p/data/secret/2.ans");
  fs::create_symlink("gone.ans", path() / "p/data/secret/2.ans");
  EXPECT_THAT(refusal(), HasSubstr("this link is broken: it leads to 'gone.ans'"));
}

}  // namespace
}  // namespace judge::test
