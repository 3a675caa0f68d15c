// Zips, plain folders, and the ways out of a package.

#include "judge/core/support/text.h"
#include "tests/helpers/zip.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

TEST_F(Icpc, GivesTheSameResultsZippedWrappedLitteredAndFromWindows) {
  put("problem.yaml", "name: Sums\nvalidator_flags: space_change_sensitive\n");
  put("input_validators/v.py",
      "import re, sys\nsys.exit(42 if re.fullmatch(rb'\\d \\d+\\n', sys.stdin.buffer.read()) else 43)\n");
  put("submissions/accepted/a.c", adding());
  put("submissions/wrong_answer/b.c", adding("putchar(' ');"));
  const Statuses usual = validate();
  ASSERT_EQ(usual, (Statuses{{"accepted/a.c", "ok AC"}, {"wrong_answer/b.c", "ok WA"}}));
  package = "sums (1).zip";
  for (const std::string wrapper : {"", "sums/", "download/sums/"}) {
    std::vector<ZipEntry> entries;
    for (const auto& [name, bytes] : files) {
      entries.push_back({wrapper + name, "\xEF\xBB\xBF" + replace_all(bytes, "\n", "\r\n")});
      entries.push_back({fmt::format("__MACOSX/{}{}", wrapper, name), "litter"});
    }
    write(package, zip_of(entries));
    EXPECT_EQ(validate(), usual);
    EXPECT_EQ(findings, "");
  }
  EXPECT_THAT(judge({"run", package, "wrong_answer/b.c"}).out,
              AllOf(HasSubstr("\nsums (1).zip/download/sums/submissions/wrong_answer/b.c"),
                    Not(HasSubstr("judge-work"))));
  EXPECT_TRUE(fs::is_empty(path() / "tmp"));
}

TEST_F(Icpc, AValidatorMayLinkToAHeaderThatItsContestShares) {
  put("problem.yaml", "name: Sums\nvalidation: custom\n");
  put("output_validators/v/v.c", "#include \"shared.h\"\nint main(void) { return VERDICT; }\n");
  write("common/shared.h", "#define VERDICT 43\n");
  const fs::path folder = path() / "p/output_validators/v";
  fs::create_symlink("../../../common/shared.h", folder / "shared.h");
  const auto complaints = [&] { return judge({"run", package, write("a.c", adding())}).err; };
  EXPECT_THAT(complaints(), HasSubstr("shared.h: this link leads out"));
  write("problems.yaml", "- id: p");
  EXPECT_EQ(run("a.c", adding())["tests"][0]["verdict"], "WA");
  fs::create_symlink(write("common/passwords.txt", "secret"), folder / "other.h");
  EXPECT_THAT(complaints(), HasSubstr("other.h: this link leads out"));
}

TEST_F(Icpc, LinksAreFollowedOnlyWithinThePackage) {
  write("secret", "5 10\n");
  put("data/secret/4.ans", "11\n");
  const fs::path link = path() / "p/data/secret/4.in";
  fs::create_symlink("../sample/1.in", link);
  fs::create_symlink("../secret", path() / "p/problem.pdf");
  EXPECT_EQ(run("a.c", adding())["tests"][3]["verdict"], "AC");
  fs::remove(link);
  fs::create_symlink("../../../secret", link);
  EXPECT_THAT(refusal(), HasSubstr("4.in: this leads out of the package"));
  fs::remove(link);
  fs::create_directory_symlink(".", path() / "p/data/secret/again");
  EXPECT_THAT(refusal(), HasSubstr("a link that forms a cycle"));
}

TEST_F(Icpc, ItsProgramsReadNothingOutsideAndSolutionsNoAnswers) {
  write("outside.h", "#define STATUS 42\n");
  put("problem.yaml", "validation: custom\n");
  put("output_validators/v.c", "#include \"../../outside.h\"\nint main() { return STATUS; }");
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE"), HasSubstr("from outside the package")));
  put("output_validators/v.c",
      fmt::format("#include <stdio.h>\nint main() {{ return fopen(\"{}/outside.h\", \"r\") ? 43 : 42; }}",
                  path().native()));
  EXPECT_THAT(
      outcome(adding(fmt::format(R"(assert(!fopen("{}/p/data/sample/1.ans", "r"));)", path().native()))),
      StartsWith("AC"));

  put("submissions/accepted/x/a.c", adding());
  fs::create_symlink(path() / "outside.h", path() / "p/submissions/accepted/x/data");
  EXPECT_EQ(validate(), (Statuses{{"accepted/x", "skipped SKIP"}}));
  EXPECT_THAT(findings, HasSubstr("this link leads out of p"));
}

TEST_F(Packaging, AZippedProblemFileCannotReachOutOfItsArchive) {
  const fs::path outside = write("outside.c", adding());
  const auto zip_with = [&](const std::string& reference) {
    write(package = "p.zip", zip_of({{"p/problem.yaml", "examples: [{input: 1 2}]\nreference: " + reference},
                                     {"shared/sum.c", adding()},
                                     {"p/link.c", outside, true}}));
  };
  zip_with("../shared/sum.c");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  for (const std::string& reference : {outside.native(), std::string("link.c")}) {
    zip_with(reference);
    EXPECT_THAT(refusal(),
                AllOf(StartsWith("p.zip/p/problem.yaml:2:"), HasSubstr("leads out of the archive")));
  }
  write(package, zip_of({{"a/problem.yaml", ""}, {"b/problem.xml", ""}}));
  EXPECT_THAT(refusal(), HasSubstr("several problems (a, b)"));
}

TEST_F(Packaging, PlainFoldersAsOjAndCpEditorSaveThem) {
  put("test/sample-10.in", "10 1\r\n");
  put("test/sample-10.out", "11\r\n");
  put("test/sample-9.in", "9 1");
  put("test/sample-9.ans", "10");
  EXPECT_THAT(outcome(adding("++a;")), StartsWith("WA 0/100 tests/sample-9"));
  EXPECT_EQ(run("a.c", c_program(R"(printf("%f", a + b + 0.01);)"), {"--tolerance", "0.01"})["verdict"],
            "AC");
  package = "p/test";
  EXPECT_EQ(outcome(adding(), "p/test/beside.c"), "AC 100/100 ");

  write("wrong.c", adding("a += a == 2;"));
  EXPECT_EQ(judge({"stress", "p", "wrong.c", "--reference", "p/test/beside.c", "--input",
                   "a: int(1, 3), b: int(1, 1)", "--save"})
                .status,
            1);
  EXPECT_THAT(outcome(adding("a += a == 2;")), StartsWith("WA 0/100 tests/stress-"));
  put("test/lonely.in", "");
  EXPECT_THAT(judge({"gen", "p", "--out", "o"}).err,
              HasSubstr("lonely.in: this input has no .ans or .out file"));
}

}  // namespace
}  // namespace judge::test
