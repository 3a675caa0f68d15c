#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

// Programs for one language. `deep` recurses a million levels before it prints 3.
struct Samples {
  std::string language;
  std::string file;
  std::string deep;
  std::string greedy;
  std::string crashing;
};

const std::string kPythonDeep = "def f(n): return f(n - 1) + 1 if n else 0\nprint(f(100000) - 99997)";
const std::string kPythonGreedy = "x = [[0] * 10**6 for _ in range(400)]";

const std::vector<Samples> kSamples{
    {"python", "a.py", kPythonDeep, "x = bytearray(2**50)", "assert False"},
    {"pypy", "a.py", kPythonDeep, kPythonGreedy, "assert False"},
    {"java", "a.java",
     "class A { static int f(int n) { return n > 0 ? f(n - 1) + 1 : 0; } public static void main(String[] a) "
     "{ System.out.println(f(1000000) - 999997); } }",
     "class A { public static void main(String[] a) { System.out.println(new long[100000000].length); } }",
     "class A { public static void main(String[] a) { System.out.println(a[1]); } }"},
    {"javascript", "a.js", "const f = n => n ? f(n - 1) + 1 : 0; console.log(f(1000000) - 999997);",
     "const x = []; for (let i = 0; i < 400; i++) x.push(new Array(1e6).fill(0.5));",
     "throw new Error('no');"},
    {"rust", "a.rs",
     "fn f(n: i64) -> i64 { let p = [n]; if n > 0 { f(n - 1) + 1 + unsafe { std::ptr::read_volatile(&p[0]) } "
     "- n } else { 0 } }\n"
     "fn main() { println!(\"{}\", f(1000000) - 999997); }",
     "fn main() { let v = vec![1u8; 1 << 50]; println!(\"{:p}\", v.as_ptr()); }", "fn main() { panic!(); }"},
    {"go", "a.go",
     "package main\nimport \"fmt\"\nfunc f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }\nfunc "
     "main() { fmt.Println(f(1000000) - 999997) }",
     "package main\nvar x [][]byte\nfunc main() { for i := 0; i < 1000; i++ { b := make([]byte, 1<<20); for "
     "j := range b { b[j] = 1 }; x = append(x, b) } }",
     "package main\nfunc main() { panic(1) }"},
    {"pascal", "a.pas",
     "function f(n: longint): longint; begin if n = 0 then f := 0 else f := f(n - 1) + 1 end;\nbegin "
     "writeln(f(1000000) - 999997) end.",
     "var p: pointer; begin getmem(p, int64(1) shl 50) end.",
     "var p: ^longint; begin p := nil; p^ := 1 end."},
    {"csharp", "a.cs",
     "class A { static int F(int n) { return n > 0 ? F(n - 1) + 1 : 0; } static void Main() { "
     "System.Console.WriteLine(F(1000000) - 999997); } }",
     "class A { static void Main() { var x = new long[100000000]; for (int i = 0; i < x.Length; i += 512) "
     "x[i] = 1; } }",
     "class A { static void Main(string[] a) { System.Console.WriteLine(a[1]); } }"},
    {"kotlin", "a.kt",
     "package a.b\nfun f(n: Int): Int = if (n > 0) f(n - 1) + 1 else 0\nfun main() = println(f(1000000) - "
     "999997)",
     "fun main() = println(LongArray(100000000).size)", "fun main(a: Array<String>) = println(a[1])"},
    {"haskell", "a.hs",
     "f :: Integer -> Integer\nf 0 = 0\nf n = 1 + f (n - 1)\nmain = print (f 1000000 - 999997)",
     "main = let x = [1 .. 10 ^ 8 :: Integer] in print (sum (reverse x) + head x)", "main = error \"no\""},
    {"ruby", "a.rb", "def f(n) n > 0 ? f(n - 1) + 1 : 0 end\nputs f(1000000) - 999997", "x = 'a' * 2**50",
     "raise 'no'"},
};

class EachLanguage : public CommandTest, public ::testing::WithParamInterface<Samples> {
 protected:
  EachLanguage() { write("problem.yaml", "limits: {time: 10s}\nexamples: [{input: 1 2, output: 3}]"); }
  std::string verdict_of(const std::string& source) {
    return verdict(GetParam().file, source, {"--language", GetParam().language});
  }
};

TEST_P(EachLanguage, RecursesDeeply) { EXPECT_EQ(verdict_of(GetParam().deep), "AC "); }

TEST_P(EachLanguage, TellsItsFailuresApart) {
  EXPECT_THAT(verdict_of(GetParam().greedy), StartsWith("MLE"));
  EXPECT_THAT(verdict_of(GetParam().crashing), StartsWith("RTE"));
  EXPECT_THAT(verdict_of("this is ( not a program"), StartsWith("CE"));
}

INSTANTIATE_TEST_SUITE_P(In, EachLanguage, ::testing::ValuesIn(kSamples),
                         [](const auto& each) { return each.param.language; });

class Languages : public CommandTest {
 protected:
  Languages() { write_sum_problem(); }
};

const std::string kJavaMain =
    "public static void main(String[] x) { var s = new java.util.Scanner(System.in); "
    "System.out.println(s.nextInt() + s.nextInt()); }";

TEST_F(Languages, JavaCompilesWhateverTheFileIsCalled) {
  EXPECT_EQ(verdict("Sol-1 (copy).java",
                    "\xEF\xBB\xBFpackage a.b;\r\n// caf\xC3\xA9 class Decoy\r\nclass H {}\r\npublic final "
                    "class Adder {" +
                        kJavaMain + "}"),
            "AC ");
  EXPECT_EQ(
      verdict("x.java", "// caf\xE9 in Latin-1\nclass Outer { static class Inner {" + kJavaMain + "} }"),
      "AC ");
}

TEST_F(Languages, JavaGarbageIsNotHeldAgainstIt) {
  EXPECT_EQ(verdict("a.java", R"(public class A { static long[] keep, last;
    public static void main(String[] x) {
      keep = new long[25_000_000];
      for (int i = 0; i < 3000; i++) last = new long[100_000];
      var s = new java.util.Scanner(System.in); System.out.println(s.nextInt() + s.nextInt()); } })",
                    {"--time-limit", "10"}),
            "AC ");
}

TEST_F(Languages, JavaThreadThatDiesIsNoWrongAnswer) {
  EXPECT_THAT(verdict("a.java",
                      "class A { public static void main(String[] x) { new Thread(() -> "
                      "System.out.println(x[0])).start(); } }"),
              StartsWith("RTE"));
  EXPECT_THAT(verdict("a.java",
                      "class A { public static void main(String[] x) { new Thread(() -> "
                      "System.out.println(new long[200000000].length)).start(); } }"),
              StartsWith("MLE"));
}

TEST_F(Languages, PythonFileMayBeNamedLikeAModule) {
  EXPECT_EQ(verdict("random.py",
                    "import random\nrandom.seed(1)\nprint(sum(map(int, open(0).read().split())))\nexit()"),
            "AC ");
  EXPECT_THAT(verdict("mine.py", "\n1 / 0"), HasSubstr("File \"mine.py\", line 2"));
}

TEST_F(Languages, MissingToolchainNamesThePackage) {
  write("home/.config/judge/languages.yaml", "languages:\n  go: {tool: no-such-go}");
  write("a.go", "package main");
  const Finished run = judge({"run", "problem.yaml", "a.go"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("install the package golang-go"));
}

TEST_F(Languages, BrokenToolchainIsNotACompileError) {
  write("home/.config/judge/languages.yaml", "languages:\n  c: {flags: [--no-such-flag]}");
  write("sum.c", kSumInC);
  const Finished run = judge({"run", "problem.yaml", "sum.c"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot compile even a correct program"));
}

TEST_F(Languages, UsersCanAddOne) {
  write("home/.config/judge/languages.yaml", R"(
languages:
  shell: {extensions: [.sh], tool: dash, run: ["{tool}", "{program}/{main}"]}
  c-plus-one: {like: c, flags: [-DONE=1]})");
  EXPECT_EQ(verdict("sum.sh", "read a b; echo $((a + b))"), "AC ");
  EXPECT_EQ(verdict("one.c", c_program(R"(printf("%ld", a + b * ONE);)"), {"--language", "c-plus-one"}),
            "AC ");
}

TEST_F(Languages, ShimIsResolvedToTheRealProgramOnce) {
  write("shims/python3",
        "#!/bin/sh\necho used >> " + (path() / "shim.log").native() + "\nexec /usr/bin/python3 \"$@\"\n",
        0755);
  environment["PATH"] = (path() / "shims").native() + ":/usr/bin:/bin";
  EXPECT_EQ(verdict("sum.py", "print(sum(map(int, input().split())))"), "AC ");
  EXPECT_EQ(read("shim.log"), "used\n");
}

}  // namespace
}  // namespace judge::test
