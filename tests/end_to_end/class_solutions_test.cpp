#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

// Methods that return their argument, for each type.
struct Echo {
  std::string type;
  std::string cpp;
  std::string java;
  std::string input;     // the description of `x`
  std::string examples;  // with outputs equal to the value
};

const std::vector<Echo> kEchoes{
    {"int", "int", "int", "- x: int(-2^31, 2^31 - 1)", "[{input: -2147483648, output: -2147483648}]"},
    {"long", "long long", "long", "- x: int(-2^63, 2^63 - 1)",
     "[{input: -9223372036854775808, output: -9223372036854775808}, {input: 9007199254740993, output: "
     "9007199254740993}]"},
    {"double", "double", "double", "- x: real(-1e9, 1e9, 6)",
     "[{input: -0.000001, output: -1e-6}, {input: 123456789.250000, output: 123456789.25}]"},
    {"char", "char", "char", "- x: char(\"!-~\")", R"([{input: '\', output: '\'}])"},
    {"string", "string", "String", "- x: line(int(0, 20), \" -~\")",
     R"([{input: ' a  "b" ', output: ' a  "b" '}, {input: "\n", output: "\n"}])"},
    {"int[]", "vector<int>", "int[]", "- x: list(int(0, 5), int(-9, 9))",
     R"([{input: 1 -2 3, output: 1 -2 3}, {input: "\n", output: ""}])"},
    {"long[]", "vector<int64_t>", "long[]", "- x: list(2, int(0, 10^18))",
     "[{input: 0 999999999999999999, output: 0 999999999999999999}]"},
    {"double[]", "vector<double>", "double[]", "- x: list(2, real(0, 1, 1))",
     "[{input: 0.1 1.0, output: 0.1 1}]"},
    {"char[]", "vector<char>", "char[]", "- x: string(3, \"a-z\")", "[{input: abc, output: a b c}]"},
    {"string[]", "vector<string>", "String[]",
     "- n: int(0, 3)\n- repeat: n\n  each:\n  - x: line(int(0, 9), \"a-z \")",
     R"([{input: "3\na b\n\n c\n", output: "a b\n\n c\n"}, {input: 0, output: ""}])"},
};

class EachType : public CommandTest, public ::testing::WithParamInterface<Echo> {};

TEST_P(EachType, SurvivesTheTripInEveryLanguage) {
  const Echo& echo = GetParam();
  write("problem.yaml", fmt::format("function: {{class: E, method: same, parameters: {{x: \"{0}\"}}, "
                                    "returns: \"{0}\"}}\ninput:\n{1}\nexamples: {2}\n",
                                    echo.type, echo.input, echo.examples));
  write("e.cpp", fmt::format("struct E {{ {0} same({0}& x) {{ return x; }} }};", echo.cpp));
  write("e.java", fmt::format("class E {{ {0} same({0} x) {{ return x; }} }}", echo.java));
  write("e.py", "class E:\n  def same(self, x):\n    assert not isinstance(x, list)\n    return x\n");
  const Finished run = judge({"run", "problem.yaml", "e.cpp", "e.java", "e.py"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

INSTANTIATE_TEST_SUITE_P(Of, EachType, ::testing::ValuesIn(kEchoes), [](const auto& each) {
  const std::string& type = each.param.type;
  return type.ends_with("[]") ? type.substr(0, type.size() - 2) + "_array" : type;
});

class ClassSolutions : public CommandTest {
 protected:
  ClassSolutions() { write_problem("int", "3"); }

  void write_problem(std::string_view returns, std::string_view output) {
    write("problem.yaml",
          fmt::format(
              "function: {{class: Sum, method: add, parameters: {{a: \"int[]\", b: int}}, returns: {}}}\n"
              "input:\n- a: list(1, int(0, 9))\n- b: int(0, 9)\nexamples: [{{input: \"1\\n2\", output: {}}}]",
              returns, output));
  }
};

TEST_F(ClassSolutions, OwnMainAndTestCodeDoNotGetInTheWay) {
  EXPECT_EQ(verdict("a.cpp", R"(#include <bits/stdc++.h>
    #define int long long
    using namespace std;
    struct Sum { int add(int x) { return x; } int add(vector<int> a, int b) { return a[0] + add(b); } };
    // BEGIN CUT HERE
    #include "my_tester.h"
    // END CUT HERE
    signed main() { puts("own test"); return 1; })"),
            "AC ");
  EXPECT_EQ(verdict("a.java",
                    "package p; public class Sum { public int add(int[] a, int b) { return new "
                    "ArrayList<>(List.of(a[0])).get(0) + b; }"
                    " public static void main(String[] x) { System.exit(1); } }"),
            "AC ");
  EXPECT_EQ(verdict("a.py",
                    "class Sum:\n  def add(self, a, b): return a[0] + b\nif __name__ == '__main__': "
                    "exit(1)\nprint(Sum().add([int(input())], 0))"),
            "AC ");
}

TEST_F(ClassSolutions, UnguardedPythonMainAndTestsAreLeftOut) {
  EXPECT_EQ(verdict("a.py", R"(from __future__ import annotations
import sys
x = int(input())
y = x + 1
class Sum:
    calls = 0
    def add(self, a: Later, b):
        Sum.calls += 1
        return helper(a[0], b) * Sum.calls
for line in iter(sys.stdin.readline, "0"):
    pass
def test(): print(Sum().add((1,), 1))
def helper(a, b): return TABLE[a + b]
def build():
    print("building")
    return list(range(9))
TABLE = build()
test()
)"),
            "AC ");
}

TEST_F(ClassSolutions, ProgramsThatOnlyShareTheNamesAreRunAsPrograms) {
  EXPECT_EQ(verdict("a.java",
                    "public class Main { static class Sum { static int add(int a, int b) { return a + b; } } "
                    "public static void main(String[] x) {"
                    " var s = new java.util.Scanner(System.in); System.out.println(Sum.add(s.nextInt(), "
                    "s.nextInt())); } }"),
            "AC ");
  EXPECT_EQ(
      verdict("a.py", "class Sum:\n  def add(self): return int(input()) + int(input())\nprint(Sum().add())"),
      "AC ");
  EXPECT_EQ(verdict("a.cpp", "struct Sum { int add(vector<int>&& a, int b) { return a[0] + b; } };"), "AC ");
}

TEST_F(ClassSolutions, AnEmptyStringIsAnAnswer) {
  write_problem("string", "''");
  EXPECT_EQ(verdict("a.py", "class Sum:\n  def add(self, a, b): return ''"), "AC ");
}

TEST_F(ClassSolutions, NamesThatClashWithTheStandardLibraryWork) {
  EXPECT_EQ(verdict("a.cpp",
                    "#include <vector>\nint count, prev;\nstruct Sum { int add(const std::vector<int>& a, "
                    "int b) { return count + a[0] + b; } };"),
            "AC ");
}

TEST_F(ClassSolutions, WhatIsPrintedIsNotTheAnswer) {
  EXPECT_EQ(verdict("a.cpp",
                    "int noise = puts(\"7\");\nstruct Sum { int add(vector<int> a, int b) { cout << 9 << "
                    "endl; return 3; } };"),
            "AC ");
  EXPECT_THAT(verdict("a.py", "class Sum:\n  def add(self, a, b):\n    print(3)\n    return 4"),
              StartsWith("WA"));
}

TEST_F(ClassSolutions, ExitingWithoutReturningFails) {
  const std::string failure = "RTE examples/001: exited before add returned";
  EXPECT_THAT(verdict("a.cpp", "struct Sum { int add(vector<int>, int) { puts(\"3\"); exit(0); } };"),
              StartsWith(failure));
  EXPECT_THAT(
      verdict("a.java",
              "class Sum { int add(int[] a, int b) { System.out.println(3); System.exit(0); return 3; } }"),
      StartsWith(failure));
  EXPECT_THAT(verdict("a.py", "class Sum:\n  def add(self, a, b):\n    print(3)\n    exit(0)"),
              StartsWith(failure));
  EXPECT_THAT(verdict("b.py", "class Sum:\n  def add(self, a, b): pass"),
              HasSubstr("add must return int, not NoneType"));
}

TEST_F(ClassSolutions, OrdinaryProgramsAreToldApart) {
  EXPECT_EQ(verdict("a.py", "# class Sum: def add(\nprint(int(input()) + int(input()))"), "AC ");
  EXPECT_EQ(verdict("a.c", kSumInC), "AC ");
  EXPECT_THAT(verdict("typo.cpp", "struct Summ { int add(int); };"),
              AllOf(StartsWith("CE"), HasSubstr("no class Sum with a method add")));
}

TEST_F(ClassSolutions, DoublesGetATolerance) {
  write_problem("double", "1000");
  EXPECT_EQ(verdict("a.py", "class Sum:\n  def add(self, a, b): return 1000.0000005"), "AC ");
  EXPECT_THAT(verdict("a.py", "class Sum:\n  def add(self, a, b): return 1000.000002"), StartsWith("WA"));
  EXPECT_THAT(verdict("a.py", "class Sum:\n  def add(self, a, b): return float('nan')"), StartsWith("WA"));
}

TEST_F(ClassSolutions, SpacesInStringsMatter) {
  write_problem("string", "a b");
  EXPECT_THAT(verdict("a.py", "class Sum:\n  def add(self, a, b): return 'a  b'"),
              AllOf(StartsWith("WA"), HasSubstr("only whitespace")));
}

}  // namespace
}  // namespace judge::test
