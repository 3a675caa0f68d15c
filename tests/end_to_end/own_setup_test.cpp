// -I, -D, --std and the config files.

#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class OwnSetupTest : public CommandTest {
 protected:
  OwnSetupTest() {
    environment["XDG_CONFIG_HOME"] = path() / "config";
    write("p/problem.yaml", "examples: [{input: 1 2, output: 3}]");
    write("acl/lib/all", "#include \"lib/sum.hpp\"\n");
    write("acl/lib/sum.hpp", kSumInC);
  }

  std::string run(const std::string& name, std::string_view source, Strings more = {}) const {
    write(name, source);
    more.insert(more.begin(), {"run", "p", name});
    const Finished finished = judge(more);
    return finished.err + finished.out;
  }

  static auto passes() { return HasSubstr("AC (accepted)"); }
  static auto does_not_compile() { return HasSubstr("CE (compile error)"); }
};

TEST_F(OwnSetupTest, FlagsReachTheCompiler) {
  const std::string source =
      "#if LOCAL == 2 && __cplusplus == 201703 && !defined ONLINE_JUDGE\n#include <lib/all>\n#endif\n";
  EXPECT_THAT(run("w/a.cpp", source, {"-Iacl", "-DLOCAL=2", "--std=c++17", "-U", "ONLINE_JUDGE"}), passes());
  EXPECT_THAT(run("w/a.cpp", source, {"-I", "acl"}), does_not_compile());
  EXPECT_THAT(run("w/a.cpp", source, {"-I", "nowhere"}), HasSubstr("-I: there is no folder 'nowhere'"));
  write("acl/mine/__init__.py", "from .inner import three");
  write("acl/mine/inner.py", "three = 3");
  EXPECT_THAT(run("w/a.py", "from mine import three\nprint(three)", {"-I", "acl"}), passes());
  write("w/slow.c", "#include <lib/all>\n");
  write("w/fast.c", "#include <lib/all>\n");
  EXPECT_EQ(judge({"stress", "w/fast.c", "--reference", "w/slow.c", "--input", "a: int(1, 9), b: int(1, 9)",
                   "--cases", "3", "-Iacl"})
                .status,
            0);
}

TEST_F(OwnSetupTest, OnlyOnesOwnSolutionReachesOut) {
  const std::string source = "#include \"../../acl/lib/sum.hpp\"\n";
  EXPECT_THAT(run("class/ann/a.c", source), passes());
  write("class/ann/.judge.yaml", "nonsense");
  EXPECT_THAT(run("class/ann/a.c", source, {"--gradescope", "r.json", "-I", "acl"}), does_not_compile());
  EXPECT_THAT(judge({"grade", "p", "--submissions", "class", "--out", "o"}).out, HasSubstr("0 CE"));
  write("acl/bad.h", "\nint x = y;");
  EXPECT_THAT(run("w/a.c", "#include \"../acl/bad.h\"\n"), HasSubstr("  w/../acl/bad.h:2:9: error"));
}

TEST_F(OwnSetupTest, TheProblemStaysOutOfSightWhateverIsIncluded) {
  write("p/problem.yaml", "examples: [{input: 1 2, output: 3}]\nreference: right.c");
  write("p/right.c", "#include \"shared.h\"\n");
  for (const char* file : {"p/shared.h", "p/solutions/accepted/good.c", "p/solutions/accepted/good.h"})
    write(file, kSumInC);
  write("p/tests/1.in", "1 2");
  write("p/tests/1.ans", "3");
  fs::create_symlink("../p/shared.h", path() / "acl/alias.h");
  for (const char* solution : {"a.c", "p/a.c"}) {
    for (const char* name : {"right.c", "p/shared.h", "alias.h", "solutions/accepted/good.c", "good.h",
                             "tests/1.ans", "problem.yaml"}) {
      EXPECT_THAT(run(solution, "#include <" + std::string(name) + ">\n",
                      {"-I.", "-Ip", "-Iacl", "-Ip/solutions/accepted"}),
                  HasSubstr("No such file"))
          << solution << " " << name;
    }
  }
}

TEST_F(OwnSetupTest, AFoldersConfigLeadsOutOnlyOnceItIsTrusted) {
  const std::string source = "#if defined MINE && defined HERE\n#include <lib/all>\n#endif\n";
  write("config/judge/config.yaml", "define: MINE");
  write("w/.judge.yaml",
        "define: [HERE]\ninclude: ../acl\nflags: -Wshadow -fplugin=x.so\nlanguages: {c: {tool: /bin/false}}");
  EXPECT_THAT(run("w/a/a.c", source),
              AllOf(does_not_compile(), HasSubstr("w/.judge.yaml:2:10: '../acl' is ignored"),
                    HasSubstr("-fplugin=x.so' is ignored"), HasSubstr("'languages' is ignored"),
                    HasSubstr("judge trust w")));
  write("w/.judge.yaml", "define: [HERE]\ninclude: ../acl");
  EXPECT_EQ(judge({"trust", "w"}).status, 0);
  EXPECT_THAT(run("w/a/a.c", source), passes());
  write("w/.judge.yaml", "define: [HERE]\ninclude: [../acl, ..]");
  EXPECT_THAT(run("w/a/a.c", source), does_not_compile());
  write("w/.judge.yaml", "defines: X");
  EXPECT_THAT(run("w/a/a.c", source),
              HasSubstr("w/.judge.yaml:1:1: unknown key 'defines'; did you mean 'define'?"));
}

TEST_F(OwnSetupTest, APackagesConfigIsNeverRead) {
  write("k/data/secret/1.in", "1 2");
  write("k/data/secret/1.ans", "3");
  write("k/.judge.yaml", "nonsense");
  write("k/submissions/accepted/a.c", kSumInC);
  EXPECT_EQ(judge({"run", "k/submissions/accepted/a.c", "--time-limit", "1s"}).status, 0);
}

TEST_F(OwnSetupTest, AReferenceMayShareTheLibrary) {
  write("p/problem.yaml", "examples: [{input: 1 2}]\nreference: slow.c");
  write("p/slow.c", "#include <lib/all>\n");
  EXPECT_THAT(run("p/a.c", "#include <lib/all>\n", {"-Iacl"}), passes());
}

TEST_F(OwnSetupTest, OneFoldersConfigChangesNoOthersVerdict) {
  write("p/problem.yaml", "examples: [{input: 1, output: YES}]");
  write("u/.judge.yaml", "ignore_case: True");
  write("v/a.py", "print('yes')");
  EXPECT_THAT(run("u/a.py", "print('yes')"), passes());
  EXPECT_THAT(run("u/a.py", "print('yes')", {"v/a.py"}), Not(passes()));
}

}  // namespace
}  // namespace judge::test
