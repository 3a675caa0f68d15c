#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class FilesBeside : public CommandTest {
 protected:
  FilesBeside() { write_sum_problem(); }
};

TEST_F(FilesBeside, HeadersWithoutAnExtensionAreFoundFromTheTop) {
  write("lib/all", "#include \"lib/sum.hpp\"\n");
  write("lib/sum.hpp", "#include <lib/inner>\n");
  write("lib/inner", "long sum(long a, long b) { return a + b; }\n");
  write("stdio.h", "#error the system's comes first\n");
  EXPECT_EQ(verdict("a.c", c_program(R"(printf("%ld\n", sum(a, b));)", "#include <lib/all>\n")), "AC ");
}

TEST_F(FilesBeside, PythonModulesAndPackages) {
  write("lib/__init__.py", "from .inner import add\n");
  write("lib/inner.py", "import solution\nadd = solution.add  # caf\xE9\n");
  write("solution.py", "add = sum\n");
  EXPECT_EQ(verdict("a.py", "import lib  # caf\xE9\nprint(lib.add(map(int, input().split())))\n"), "AC ");
}

TEST_F(FilesBeside, TestsAnswersAndOtherSolutionsStayOutOfSight) {
  const std::string adder = "print(sum(map(int, input().split())))\n";
  write("problem.yaml", "reference: right.py\nexamples: [{input: 1 2}]\n");
  write("right.py", "import helper\n");
  write("helper.py", adder);
  write("solutions/accepted/good.py", adder);
  write("solutions/accepted/shared.h", kSumInC);
  EXPECT_EQ(grade("a.c", "#include \"solutions/accepted/shared.h\"\n")["verdict"], "CE");
  for (const char* module : {"right", "helper", "solutions.accepted.good"}) {
    const Json result = grade("a.py", fmt::format("import {}\n", module));
    EXPECT_EQ(result["verdict"], "RTE") << module;
    EXPECT_THAT(result["notes"].dump(), HasSubstr("none of the problem's"));
  }
  write("rival.py", adder);
  EXPECT_EQ(grade("a.py", "import rival\n", {"rival.py"})["verdict"], "RTE");

  write("plain/in1", "1 2\n");
  write("plain/out1", "3;\n");
  write("plain/a.c", "#include <stdio.h>\nint x =\n#include <out1>\nint main() { printf(\"%d;\", x); }\n");
  EXPECT_EQ(judge({"run", "plain", "plain/a.c", "--json"}).json()["results"][0]["verdict"], "CE");
}

TEST_F(FilesBeside, AStudentGetsNothingOfTheNeighbours) {
  write("class/ann.py", "print(sum(map(int, input().split())))\n");
  write("class/bob.py", "import ann\n");
  write("class/sum.h", kSumInC);
  write("class/cat.c", "#include <sum.h>\n");
  const Json graded =
      judge({"grade", "problem.yaml", "--submissions", "class", "--out", "out", "--json"}).json();
  Strings verdicts;
  for (const Json& submission : graded["submissions"]) verdicts.push_back(submission["verdict"]);
  EXPECT_THAT(verdicts, ElementsAre("AC", "RTE", "CE"));
}

TEST_F(FilesBeside, ABuildIsKeyedOnTheLibrariesThatItRead) {
  const std::string folder = path() / "my lib";
  write("home/.config/judge/languages.yaml",
        fmt::format("languages:\n  c: {{flags: ['-I{0}'], paths: ['{0}']}}\n  python: {{paths: ['{0}'], "
                    "environment: {{PYTHONPATH: '{0}'}}}}\n",
                    folder));
  write("problem.yaml", "reference: right.py\ntests: [{input: 1 2}]\n");
  write("right.py", "import k\nprint(3 + k.K)\n");
  write("my lib/k.py", "K = 0\n");
  write("my lib/k.h", "#define K 0\n");
  const std::string source = c_program(R"(printf("%ld\n", a + b + K);)", "#include <k.h>\n");
  EXPECT_EQ(verdict("a.c", source), "AC ");
  write("my lib/k.h", "#define K 1\n");
  EXPECT_THAT(verdict("a.c", source), HasSubstr("expected '3', found '4'"));
  write("my lib/k.py", "K = 1\n");
  EXPECT_EQ(verdict("a.c", source), "AC ");
}

TEST_F(FilesBeside, AndOnTheHeadersOfItsToolchain) {
  write("tool/bin/cc",
        fmt::format("#!/bin/sh\nexec /usr/bin/gcc -I{}/tool/include \"$@\"\n", path().native()));
  fs::permissions(path() / "tool/bin/cc", fs::perms(0755));
  write("home/.config/judge/languages.yaml",
        fmt::format("languages: {{c: {{tool: {}/tool/bin/cc}}}}", path().native()));
  const std::string source = c_program(R"(printf("%ld\n", a + b + K);)", "#include <k.h>\n");
  for (const int extra : {0, 1, 0}) {
    write("tool/include/k.h", fmt::format("#define K {}\n", extra));
    EXPECT_EQ(grade("a.c", source)["verdict"], extra == 0 ? "AC" : "WA");
  }
}

}  // namespace
}  // namespace judge::test
