#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class Checktestdata : public Icpc {
 protected:
  void put_problem_file() {
    remove_folder(path() / "p");
    put("problem.yaml",
        "input: 'a: int(1, 9), b: int(1, 9)'\nreference: sum.c\nvalidator: odd.ctd\ntests: [{count: 6}]\n");
    put("sum.c", adding());
    put("odd.ctd", "INT(1, 9, a) SPACE INT(1, 9) NEWLINE\nASSERT(a % 2 == 1)\n");
  }
};

TEST_F(Checktestdata, ValidatesTheTestsOfAPackage) {
  put("submissions/accepted/sum.c", adding());
  put("input_validators/format.ctd", "INT(1, 3) SPACE INT(10, 10^30) NEWLINE\n");
  validate();
  EXPECT_EQ(findings, "");
  put("input_validators/format.ctd", "INT(1, 2) SPACE INT(10, 10^30) NEWLINE\n");
  validate();
  EXPECT_THAT(findings, AllOf(HasSubstr("format.ctd) rejects it"), HasSubstr("secret/3")));
}

TEST_F(Checktestdata, GetsThePackagesConstants) {
  put("problem.yaml", "problem_format_version: 2025-09\nconstants: {most: 2}\n");
  put("input_validators/format.ctd", "INT(1, {{most}}) SPACE INT(10, 10) NEWLINE\n");
  validate();
  EXPECT_THAT(findings, AllOf(HasSubstr("rejects it"), HasSubstr("secret/3")));
}

TEST_F(Checktestdata, AFaultyProgramIsBlamedInsteadOfTheInput) {
  put("input_validators/format.ctd", "INT(1, 3)\nSPACE INT(1 2)\n");
  validate();
  EXPECT_THAT(findings, HasSubstr("format.ctd:2:"));
  put("input_validators/format.ctd", "INT(1, unset)\n");
  validate();
  EXPECT_THAT(findings, AllOf(HasSubstr("checktestdata error"), Not(HasSubstr("rejects it"))));
}

TEST_F(Checktestdata, FiltersTheGeneratedTestsOfAProblemFileAndIsExported) {
  put_problem_file();
  const Finished generated = judge({"gen", "p", "--out", "made", "--json"});
  ASSERT_EQ(generated.status, 0) << generated.out;
  const Json tests = generated.json()["tests"];
  EXPECT_EQ(tests.size(), 6);
  for (const Json& test : tests) EXPECT_EQ(std::stoi(read(test["input"].get<std::string>())) % 2, 1);
  ASSERT_EQ(judge({"export", "p", "--out", package = "out"}).status, 0);
  EXPECT_EQ(read("out/input_validators/validator.ctd"), files["odd.ctd"]);
  validate();
  EXPECT_EQ(findings, "");
}

TEST_F(Checktestdata, IsNoLanguageForSolutions) {
  put_problem_file();
  const Finished by_extension = judge({"run", "p", "p/odd.ctd"});
  EXPECT_THAT(by_extension.out + by_extension.err, HasSubstr("does not tell its language"));
  write("a.txt", "");
  const Finished named = judge({"run", "p", "a.txt", "--language", "checktestdata"});
  EXPECT_THAT(named.out + named.err, HasSubstr("unknown language"));
}

}  // namespace
}  // namespace judge::test
