// Problems in Library Checker's format.

#include "judge/core/support/text.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class LibraryChecker : public Packaging {
 protected:
  void SetUp() override {
    package = "set/sample/sum";
    write("set/common/random.h", "inline int draw(int seed) { return seed + 1; }");
    add("info.toml",
        "title = 'Sums'\ntimelimit = 2.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n"
        "[[tests]]\nname = 'random.cpp'\nnumber = 2\n"
        "[[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\n[params]\nMOST = 500_000\n");
    add("gen/example_00.in", "1 2\n");
    add("gen/random.cpp",
        "#include <cstdio>\n#include <cstdlib>\n#include \"random.h\"\n#include \"../params.h\"\n"
        R"(int main(int, char** words) { printf("%d %lld\n", draw(atoi(words[1])), MOST); })");
    add("sol/correct.cpp", kSumInC);
    add("sol/wa.cpp", "#include <cstdio>\nint main() { puts(\"3\"); }");
    add("verifier.cpp", "int main() {}");
    add("checker.cpp",
        "#include <cstdio>\nlong in(char* name) { long x = 0; fscanf(fopen(name, \"r\"), \"%ld\", &x); "
        "return x; }\n"
        "int main(int, char** words) { return in(words[2]) == in(words[3]) ? 0 : 3; }");
    add("task.md",
        "@{lang.en}\nAdd.\n@{lang.ja}\n足す\n@{lang.end}\n## @{keyword.constraints}\n$b \\le @{param.MOST}$");
    if (contains(refusal(), "without toml++")) GTEST_SKIP() << "this judge was built without toml++";
  }

  void add(const std::string& name, std::string_view contents) const {
    write(package + "/" + name, contents);
  }
};

TEST_F(LibraryChecker, GeneratesItsTestsAndHoldsSolutionsToTheirVerdicts) {
  EXPECT_EQ(validate(), (Statuses{{"correct.cpp", "ok AC"}, {"wa.cpp", "ok WA"}}));
  ASSERT_EQ(judge({"gen", package, "--out", "made"}).status, 0);
  EXPECT_EQ(read("made/random_01.in"), "2 500000\n");
  EXPECT_THAT(judge({"show", package}).out,
              AllOf(HasSubstr("Add."), Not(HasSubstr("足す")), HasSubstr("$b \\le 5 \\times 10^{5}$")));
}

TEST_F(LibraryChecker, ComparesItsTestsWithTheirHashes) {
  const std::string hashes =
      R"({"example_00.in": "f251ddc12234e0da8d3b778bd0f7463fb477f16f47757f5617dc8b4ff4d4f14a", "example_00.out": 
      "1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2"})";
  add("hash.json", hashes);
  validate("hashes");
  EXPECT_EQ(status, 0) << findings;
  add("gen/example_00.in", "2 1\n");
  validate("hashes");
  EXPECT_THAT(findings, AllOf(HasSubstr("error"), HasSubstr("example_00")));
}

TEST_F(LibraryChecker, ReadsNoFolderOutsideButCommon) {
  write("set/secret.h", "int main() {}");
  add("verifier.cpp", "#include \"../../secret.h\"");
  validate("programs");
  EXPECT_NE(status, 0);
  add("info.toml", "timelimit = 1\nchecker = '../../secret.h'\ntests = []");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("info.toml:2:"), HasSubstr("leads out of the package")));
}

TEST_F(LibraryChecker, AMalformedFileIsRefusedWithItsLine) {
  for (const char* rest :
       {"tests = [", "tests = [{name = 'absent.cpp', number = 1}]", "params = {'a b' = 1}"}) {
    add("info.toml", std::string("timelimit = 1\n") + rest);
    EXPECT_THAT(refusal(), HasSubstr("info.toml:2:")) << rest;
  }
}

}  // namespace
}  // namespace judge::test
