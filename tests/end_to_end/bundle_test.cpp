#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Bundling : public CommandTest {
 protected:
  // Bundles the source, with lib/ as an include folder, and returns the result.
  std::string bundled(std::string_view source) {
    write("lib/.keep", "");
    write("src/a.cpp", source);
    const Finished finished = judge({"bundle", "src/a.cpp", "-I", "lib"});
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }

  // Returns what a bundle prints when it is compiled away from its headers, or else the judge's complaint.
  std::string output_of(std::string_view bundle, Strings flags = {}) {
    write("alone/a.cpp", bundle);
    write("alone/input", "");
    flags.insert(flags.begin(), {"run", "alone/a.cpp", "--stdin", "alone/input"});
    const Finished finished = judge(flags);
    return finished.status == 0 ? finished.out : finished.out + finished.err;
  }

  static std::string printing(std::string_view value) {
    return fmt::format("#include <cstdio>\nint main() {{ std::printf(\"%d\", {}); }}\n", value);
  }

  static size_t count_in(const std::string& text, std::string_view part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
  }
};

TEST_F(Bundling, CopiesEachProtectedHeaderOnce) {
  write("lib/atcoder/all", "#include <atcoder/one.hpp>\n#include \"atcoder/two.hpp\"\n");
  write("lib/atcoder/one.hpp",
        "// Licence\n#ifndef ONE\n#define ONE 1\n#include \"two.hpp\"\nconst int one = 1;\n#endif // ONE");
  write("lib/atcoder/two.hpp",
        "\xEF\xBB\xBF#pragma once\r\n#include <atcoder/one.hpp>\r\nconst int two = 2; // no newline \\");
  write("mine.cpp", "#if !defined(MINE)\n#define MINE\nconst int four = 4;\n#endif\n");
  const std::string bundle = bundled(fmt::format(
      "#include <atcoder/all>\n  #  include \"../mine.cpp\" /* two\nlines */\n#include \"{}/mine.cpp\"\n{}",
      path().native(), printing("one + two + four")));
  for (const char* part : {"int one", "int two", "int four", "#include"})
    EXPECT_EQ(count_in(bundle, part), 1) << part;
  EXPECT_THAT(bundle, AllOf(Not(HasSubstr("\r")), Not(HasSubstr("pragma"))));
  EXPECT_EQ(output_of(bundle), "7");
}

TEST_F(Bundling, AHeaderThatIsFirstIncludedUnderAConditionWorksEitherWay) {
  write("src/base.h", "#pragma once\nconst int base = 5;\n");
  write("src/debug.h", "#ifndef DEBUG_H\n#define DEBUG_H\n#include \"base.h\"\n#endif\n");
  const std::string bundle = bundled(
      "#ifdef LOCAL\n#include \"debug.h\"\n#else\n#define NOTHING\n#endif\n#include \"base.h\"\n#include "
      "\"base.h\"\n"
      "#ifdef ELSEWHERE\n#include \"missing.h\"\n#endif\n" +
      printing("base"));
  EXPECT_EQ(count_in(bundle, "int base"), 2);
  EXPECT_EQ(output_of(bundle), "5");
  EXPECT_EQ(output_of(bundle, {"-D", "LOCAL"}), "5");
}

TEST_F(Bundling, FollowsWhatTheSourceDoesToAGuard) {
  write("src/base.h", "#pragma once\nconst int base = 5;\n");
  write("src/off.h", "#ifndef OFF\n#define OFF\n#include \"base.h\"\n#endif\n");
  write("src/twice.h", "#ifndef TWICE\n#define TWICE\n+1\n#endif\n");
  EXPECT_EQ(output_of(bundled("#define OFF\n#include \"off.h\"\n#include \"base.h\"\nconst int sum = base\n"
                              "#include \"twice.h\"\n#undef TWICE\n#include \"twice.h\"\n;\n" +
                              printing("sum"))),
            "7");
}

TEST_F(Bundling, RepeatsUnguardedHeadersAndIgnoresCommentsAndStrings) {
  write("src/items.def", "X(1) X(2)");
  const std::string inert =
      "// #include \"items.def\"\n/*\n#include \"items.def\"\n*/\n"
      "const char* text = R\"x(\n#include \"items.def\"\n)x\";\n";
  const std::string bundle = bundled(inert +
                                     "#define X(n) +n\nconst int sum = 0\n#include \"items.def\"\n"
                                     "#include \"items.def\"\n;\n" +
                                     printing("sum"));
  EXPECT_THAT(bundle, StartsWith(inert));
  EXPECT_EQ(output_of(bundle), "6");
}

TEST_F(Bundling, ATestForALibraryStaysTrue) {
  write("lib/six.h", "const int six = 6;\n");
  EXPECT_EQ(output_of(bundled("#if __has_include(<six.h>)\n#include <six.h>\n#endif\n" + printing("six"))),
            "6");
}

TEST_F(Bundling, ACycleThatAConditionEndsCompiles) {
  write("src/loop.h",
        "#include <cstdio>\n#ifndef LOOP\n#define LOOP\n#include \"loop.h\"\nconst int loop = 3;\n#endif\n");
  EXPECT_EQ(output_of(bundled("#include \"loop.h\"\n" + printing("loop"))), "3");
}

TEST_F(Bundling, UsesTheConfigAndReportsInJson) {
  write(".judge.yaml", "include: lib\n");
  write("lib/x.h", "int x;\n");
  write("a.c", "#include <x.h>\n#include \"gone.h\"\n");
  const Json document = judge({"bundle", "a.c", "--json"}).json();
  EXPECT_EQ(document["source"], "// begin <x.h>\nint x;\n// end <x.h>\n#include \"gone.h\"\n");
  EXPECT_EQ(document["headers"], Json::array({real_path(path() / "lib/x.h").native()}));
  EXPECT_THAT(document["notes"].dump(), HasSubstr("was not found"));
}

TEST_F(Bundling, RefusesWhatCannotBeBundled) {
  const auto refusal = [&](const std::string& source) {
    const Finished finished = judge({"bundle", source});
    return finished.status == 2 && finished.out.empty() ? finished.err : "no refusal";
  };
  write("a.py", "");
  EXPECT_THAT(refusal("a.py"), HasSubstr("only C and C++"));
  EXPECT_THAT(refusal("missing.cpp"), HasSubstr("missing.cpp"));
  write("self.h", "#include \"self.h\"\n");
  EXPECT_THAT(refusal("self.h"), HasSubstr("includes itself without end"));
  for (int level = 0; level < 40; ++level)
    write(fmt::format("{}.h", level), repeated(fmt::format("#include \"{}.h\"\n", level + 1), 2));
  write("40.h", "");
  EXPECT_THAT(refusal("0.h"), HasSubstr("larger than 4 MiB"));
}

}  // namespace
}  // namespace judge::test
