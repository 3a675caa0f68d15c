#include "judge/core/toolchain/source_scan.h"

#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

TEST(SourceScan, FindsIncludesOnlyInCode) {
  EXPECT_THAT(quoted_includes("int n = 1'000; char q = '\"';\n # include \"a b.h\"\n// #include "
                              "\"no.h\"\n/*\n#include \"no.h\" */\n"
                              "auto s = R\"x(\n#include \"no.h\")x\";\n#include <sys.h>\n#include\"c.h\""),
              ElementsAre("a b.h", "c.h"));
}

TEST(SourceScan, AClassInProseIsNoClass) {
  const Signature signature{"A", "f"};
  EXPECT_TRUE(implements("struct A { int f (int); };", Syntax::c, signature));
  EXPECT_FALSE(implements("struct AB { int f(int); }; // class A", Syntax::c, signature));
  EXPECT_FALSE(implements("'''\nclass A:\n'''\ndef f(): pass", Syntax::python, signature));
}

TEST(SourceScan, CutBlocksKeepTheirLines) {
  EXPECT_EQ(without_cut_blocks("a\n// CUT begin\nb\n// CUT end\nc\n# BEGIN CUT HERE\nd"),
            "a\n\n\n\nc\n# BEGIN CUT HERE\nd");
}

TEST(SourceScan, OutlinesJava) {
  const JavaOutline outline = outline_java(
      "package a . b; import x.Y; class T { static void main(String[] a) { var c = T.class; } }"
      "public final class P { public class Q {} public static void main(String... a) {} }");
  EXPECT_EQ(outline.package, "a.b");
  EXPECT_TRUE(outline.has_imports);
  EXPECT_EQ(outline.public_class, "P");
  EXPECT_EQ(outline.main_class, "P");
}

TEST(Signature, ACutOffResultIsNoResult) {
  const MethodType strings = MethodType::parse("String[]").value();
  EXPECT_EQ(decode_result(strings, "2\n1\na0\n").text, "a\n\n");
  for (const char* wire : {"", "2\n1\na", "1\n5\nabc", "99999999999\n"})
    EXPECT_FALSE(decode_result(strings, wire).returned) << wire;
  EXPECT_THAT(decode_result(strings, "1\n3\na\nb").error, HasSubstr("line break"));
}

TEST(LanguageTable, ErrorsInAUsersFileHaveAPlace) {
  const Folder folder;
  LanguageTable table;
  const auto error_in = [&](std::string_view text) {
    return error_of([&] { table.extend(folder.write("l.yaml", text)); });
  };
  EXPECT_THAT(error_in("languages:\n  x: {extension: [.x]}"),
              HasSubstr("l.yaml:2:7: unknown key 'extension'; did you mean 'extensions'?"));
  EXPECT_THAT(error_in("languages:\n  x: {tool: x}"), HasSubstr("needs 'extensions', 'tool' and 'run'"));
  EXPECT_THAT(error_in("languages:\n  x: {tool: x, extensions: x, run: x -y}"), HasSubstr("a list of words"));
}

}  // namespace
}  // namespace judge::test
