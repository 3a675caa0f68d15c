#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

// Ways to write a program that prints 3.
struct Spellings {
  std::string extension;
  Strings sources;
};

const std::vector<Spellings> kSpellings{
    {"cpp",
     {"#include <cstdio>\n#define int long long\nsigned main() { puts(\"3\"); }",
      "#include <cstdio>\nmain() { puts(\"3\"); }",
      "#include <cstdio>\nauto main(int, char**) -> int try { puts(\"3\"); } catch (...) {}"}},
    {"c", {"main() { puts(\"3\"); }", "#include <stdio.h>\nint main(n, v) char** v; { puts(\"3\"); }"}},
    {"py",
     {"# caf\xE9\nprint(3)", "encoding='caf\xE9'\nprint(3)",
      "# -*- coding: latin-1 -*-\nprint(len('\xE9\xE9\xE9'))"}},
    {"java",
     {"public @SuppressWarnings({\"a\", \"b\"}) class Sum { public static void main(final "
      "@SuppressWarnings({\"a\", \"b\"}) String a[]) { System.out.println(3); } }",
      "interface Sum { static void main(String... a) { System.out.println(3); } }",
      "class Main { static void main(String s) {} static class B { public static void main(String[] a) { "
      "System.out.println(3); } } }",
      "enum Sum { A; public static void main(java.lang.String[] a) { System.out.println(3); } }"}},
    {"kt",
     {"package p\nobject Sum {\n@JvmStatic fun main(a: Array<String>) { println(3) } } // no new line",
      "fun main(n: Int) = n\nclass Sum { companion object {\n@JvmStatic fun main(vararg a: String) = "
      "println(3) } }"}},
    {"rs",
     {"fn main() -> std::io::Result<()> { #[cfg(ONLINE_JUDGE)] println!(\"3\"); Ok(()) }",
      "fn main() { let async = 3; println!(\"{}\", async); }"}},
    {"pas",
     {R"(var n: integer; s: string; i: integer;
begin n := 100000; s := '';
for i := 1 to n do s := s + 'a'; writeln(length(s) - 99997) end.)",
      "function f: integer; begin try result := 3 finally end end;\nbegin writeln(f) end.",
      "function f: integer; begin f := 2; f := f + 1 end;\nbegin writeln(f) end.",
      R"({ a { nested } comment }
function f: integer; begin result := 2; result += 1 end;
begin writeln(f) end.)",
      "label 1; var s: string;\nbegin s := 'abc'; goto 1; 1: writeln(ord(s[0])) end."}},
    {"dpr", {"program Sum;\n{$APPTYPE CONSOLE}\nuses SysUtils;\nbegin writeln(IntToStr(3)) end."}},
    {"cs",
     {"using System.Xml.Linq;\n"
      "namespace N { struct Sum { static int Main() { System.Console.WriteLine(3); return 0; } } }",
      "class Sum { static unsafe void Main() { int n = 3; System.Console.WriteLine(*&n); } }"}},
    {"hs", {"module Sum where\nmain = print 3", "-- module A\nmodule A.B (main) where\nmain = print 3"}},
};

class EntryPoints : public CommandTest, public ::testing::WithParamInterface<Spellings> {};

TEST_P(EntryPoints, AllStart) {
  write("problem.yaml", "limits: {time: 10s}\nexamples: [{input: 1 2, output: 3}]");
  for (const std::string& source : GetParam().sources)
    EXPECT_EQ(verdict("a." + GetParam().extension, source), "AC ") << source;
}

INSTANTIATE_TEST_SUITE_P(In, EntryPoints, ::testing::ValuesIn(kSpellings),
                         [](const auto& each) { return each.param.extension; });

}  // namespace
}  // namespace judge::test
