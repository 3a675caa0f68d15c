// Packages that are not quite as their format asks.

#include "tests/helpers/zip.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

using IcpcDeviations = Icpc;

TEST_F(IcpcDeviations, WhatIsPassedOverIsNamed) {
  for (const char* name : {"data/5.in", "data/Secret2/6.in", "data/secret/7.IN"}) put(name, "1 1\n");
  put("data/secret/2.yaml", "colour: [x]\n");
  put("submissions/accepted/a.c", adding());
  put("submissions/submissions.yaml", "acepted/a.c: {}\naccepted/a.c: {author: me}\n");
  fs::create_symlink(write("outside.c", adding()), path() / "p/submissions/accepted/b.c");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  EXPECT_EQ(validate(), (Statuses{{"accepted/a.c", "ok AC"}}));
  EXPECT_THAT(findings,
              AllOf(HasSubstr("not run: data/5.in, data/Secret2, data/secret/7.IN"),
                    HasSubstr("2.yaml:1:1: the unknown key 'colour'"),
                    HasSubstr("no solution matches 'acepted/a.c'"), HasSubstr("the unknown key 'author'"),
                    HasSubstr("accepted/b.c is skipped: it leads out of the package")));
  remove_folder(path() / "p/data/secret");
  validate();
  EXPECT_THAT(findings, HasSubstr("the package has no secret tests"));
}

TEST_F(IcpcDeviations, FilesBesideAValidatorAreNotTakenForPrograms) {
  put("problem.yaml", "validation: custom\n");
  put("output_validators/v.py", validator(kRightSum));
  for (const char* name : {"LICENSE", "README.rst", "v.o", "try.in"})
    put(std::string("output_validators/") + name, "x");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  put("output_validators/second", "#!/usr/bin/perl\n");
  EXPECT_THAT(judge({"run", "p", "a.c"}).err, HasSubstr("its checker second cannot be run"));
}

TEST_F(IcpcDeviations, AScriptThatOnlyAServerHasIsNotReplacedByTheDefault) {
  write("a.c", adding());
  put("domjudge-problem.ini", "special_compare = 'float'\n");
  EXPECT_THAT(judge({"run", "p", "a.c"}).err, HasSubstr("needs the compare script 'float'"));
  put("domjudge-problem.ini", "special_compare = compare\n");
  EXPECT_EQ(judge({"run", "p", "a.c"}).status, 0);
}

TEST_F(IcpcDeviations, ASolutionThatCannotRunHereSetsNoTimeLimit) {
  fs::remove(path() / "p/.timelimit");
  put("submissions/accepted/a.py", "import no_such_module\n");
  put("submissions/accepted/old/main.py", "#!/usr/bin/env python2\nprint 1\n");
  EXPECT_EQ(validate(), (Statuses{{"accepted/a.py", "mismatch RTE"}, {"accepted/old", "skipped SKIP"}}));
  EXPECT_THAT(findings, HasSubstr("so the limit is 10"));
}

TEST_F(IcpcDeviations, StressUsesTheFlagsOfTheLastGroup) {
  add_test("secret/wide/4", 4);
  put("data/secret/wide/testdata.yaml", "output_validator_flags: float_tolerance 1e-6\n");
  put("submissions/accepted/a.c", adding());
  write("real.c", c_program(R"(printf("%f", 0.0 + a + b);)"));
  EXPECT_EQ(judge({"stress", "p", "real.c", "--input", "a: int(1, 3), b: int(1, 3)", "--cases", "5"}).status,
            0);
}

TEST_F(IcpcDeviations, AProblemFileInAPackagesFolderIsConfinedToo) {
  write("outside.c", adding());
  put("problem.yaml", "examples: [{input: 1 2}]\nreference: ../outside.c\n");
  for (const char* argument : {"p", "p/problem.yaml"}) {
    package = argument;
    EXPECT_THAT(refusal(), HasSubstr("leads out of the package"));
  }
}

TEST_F(Packaging, PlainFoldersAreFoundAmongOtherThings) {
  for (const std::string folder : {"A/", "B/test/"}) {
    put(folder + "1.in", "1 2\n");
    put(folder + "1.out", "3\n");
  }
  EXPECT_EQ(judge({"validate", "p", "--json"}).json()["problems"].size(), 2U);
  write(package = "p.zip", zip_of({{"README.txt", ""}, {"w/1.in", "1 2\n"}, {"w/1.out", "3\n"}}));
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  write(package, std::string("PK\5\6") + std::string(18, '\0'));
  EXPECT_THAT(refusal(), HasSubstr("this zip file is empty"));
}

TEST_F(Packaging, TheTestsOfSeveralProblemsInOneFolderGetAHint) {
  for (const std::string name : {"A", "B"}) {
    put(name + ".c", adding());
    put(name + "_1.in", "1 2\n");
    put(name + "_1.ans", name == "A" ? "3\n" : "2\n");
  }
  EXPECT_THAT(judge({"run", "p", "p/A.c"}).err,
              HasSubstr("several problems (A, B); choose one problem's tests with --test 'tests/A_*'"));
  EXPECT_EQ(judge({"run", "p", "p/A.c", "--test", "tests/A_*"}).status, 0);
}

TEST_F(IcpcDeviations, TheIniFileIsReadAsItIsTyped) {
  fs::remove(path() / "p/.timelimit");
  put("domjudge-problem.ini", "TimeLimit\xC2\xA0=\xC2\xA0'1.5'\r\n");
  EXPECT_THAT(judge({"show", "p"}).out, HasSubstr("1.5 s"));
}

TEST_F(Packaging, AFolderIsTheSameHoweverItsPathIsSpelt) {
  for (const std::string test : {"icpc/data/secret/1", "plain/1"}) {
    put(test + ".in", "1 2\n");
    put(test + ".ans", "3\n");
  }
  for (const std::string folder : {"p/icpc", "p/plain"}) {
    for (const std::string& spelling : {folder + "/", folder + "//", folder + "/.", "./" + folder + "/./",
                                        "p/../" + folder, (path() / folder / "").native()}) {
      package = spelling;
      EXPECT_EQ(outcome(adding()), "AC 100/100 ") << spelling;
    }
  }
}

}  // namespace
}  // namespace judge::test
