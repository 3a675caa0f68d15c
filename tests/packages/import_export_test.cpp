#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

TEST_F(Packaging, AnImportedStatementJudgesClasses) {
  write("s.txt",
        "Problem Statement\nJoin them.\nDefinition\nClass:Glue\nMethod:join\nParameters:String[], "
        "char\nReturns:String\n"
        "Method signature:String join(String[] words, char between)\nExamples\n"
        "0)\n{\"a b\",\n\"\"}\n' '\nReturns: \"a b \"\n1)\n{}\n'x'\nReturns: \"\"\n");
  ASSERT_EQ(judge({"import", "s.txt", "--json"}).json()["files"][0], "Glue/problem.yaml");
  package = "Glue";
  EXPECT_EQ(outcome("class Glue:\n  def join(self, words, c): return c.join(words)", "a.py"), "AC 100/100 ");
  EXPECT_THAT(outcome("class Glue:\n  def join(self, words, c): return c.join(words).strip()", "a.py"),
              StartsWith("WA"));
  write("Glue/problem.yaml", replace_all(read("Glue/problem.yaml"), "'x'", "x"));
  EXPECT_THAT(judge({"run", "Glue", "a.py"}).err,
              AllOf(StartsWith("Glue/problem.yaml:"), HasSubstr("in single quotes for between")));
}

class Exporting : public Packaging {
 protected:
  // A solution gets the same verdict and score from the problem in p and from its export.
  std::string both(std::string_view source) {
    const Json own = run("a.c", source);
    if (!fs::exists(path() / "out")) {
      EXPECT_EQ(judge({"export", "p", "--out", "out"}).status, 0);
    }
    const Json exported = judge({"run", "out", "a.c", "--json"}).json()["results"][0];
    EXPECT_EQ(exported["verdict"], own["verdict"]) << exported["message"];
    EXPECT_EQ(exported["score"], own["score"]);
    return own["verdict"].get<std::string>() + " " + own["score"].dump();
  }
};

TEST_F(Exporting, KeepsGroupsDependenciesAndPartialCredit) {
  put("problem.yaml", R"(examples: [{input: 1 0, output: 1}]
checker: {source: check.py, out_of: 4}
tests:
  - {group: z, points: 40, input: 2 0, output: 2}
  - {group: a, points: 60, scoring: each, needs: z, input: 3 0, output: 3}
  - {group: a, input: 4 0, output: 4}
)");
  put("check.py",
      "import sys\nd = int(open(sys.argv[2]).read()) - int(open(sys.argv[3]).read())\n"
      "if d < 0: print('debugging\\npoints 1', file=sys.stderr); sys.exit(7)\nsys.exit(d)");
  EXPECT_EQ(both(adding("b += a == 1;")), "WA 100");
  EXPECT_EQ(both(adding("b += a == 2;")), "WA 0");
  EXPECT_EQ(both(adding("b += a == 3;")), "WA 70");
  EXPECT_EQ(both(adding("b -= a == 4;")), "AC 77.5");
  // Partial credit does not satisfy `needs`, for which the format has only a rejection.
  EXPECT_EQ(run("a.c", adding("b -= a == 2;"))["score"], 10);
  EXPECT_EQ(judge({"run", "out", "a.c", "--json"}).json()["results"][0]["score"], 10);
  EXPECT_EQ(both(adding("b += 3;")), "JE null");
  EXPECT_THAT(judge({"export", "p", "--out", "out"}).err, HasSubstr("exists already"));
}

TEST_F(Exporting, KeepsEachBuiltInComparison) {
  for (const char* checker : {"tokens", "lines", "text", "exact", "{tolerance: 0.1}"}) {
    SCOPED_TRACE(checker);
    remove_folder(path() / "out");
    put("problem.yaml",
        fmt::format("examples: [{{input: 1 2, output: \"a 1\\nb\\n\"}}]\nchecker: {}\n", checker));
    for (const char* output :
         {R"(a 1\nb\n)", R"(a 1\nb)", R"(a  1\nb\n)", R"(a 1 b\n)", R"(A 1\nb\n)", R"(a 1.05\nb\n)"})
      both(c_program(fmt::format(R"(printf("{}");)", output)));
  }
}

TEST_F(Exporting, ItsInputValidatorsWorkOnTheirOwn) {
  put("problem.yaml",
      "input: [{a: 'int(1, 9)', b: 'int(a, 9)'}]\nreference: sum.c\nvalidator: odd.py\ntests: [{count: "
      "2}]\n");
  put("sum.c", adding());
  put("odd.py", "assert int(input().split()[0]) % 2");
  ASSERT_EQ(judge({"export", "p"}).status, 0);
  package = "p.zip";
  EXPECT_EQ(validate(), (Statuses{{"accepted/reference.c", "ok AC"}}));
  EXPECT_EQ(findings, "");

  ASSERT_EQ(judge({"export", "p", "--out", package = "out"}).status, 0);
  remove_folder(path() / "out/judge");
  write("out/data/invalid_input/order.in", "3 2\n");
  write("out/data/invalid_input/even.in", "2 2\n");
  write("out/data/invalid_input/spaced.in", "1  2\n");
  write("out/data/invalid_input/valid.in", "1 2\n");
  validate("self-tests");
  EXPECT_EQ(findings, "error invalid_input/valid should be invalid, but no validator rejects it\n");
}

TEST_F(Exporting, AFailureLeavesNothingBehind) {
  put("problem.yaml", "examples: [{input: 1 2, output: 4}]\nreference: sum.c\n");
  put("sum.c", adding());
  EXPECT_EQ(judge({"export", "p", "--out", "new/out.zip"}).status, 3);
  EXPECT_TRUE(fs::is_empty(path() / "new"));
}

class ExportingBundled : public Packaging, public ::testing::WithParamInterface<std::string> {};

TEST_P(ExportingBundled, LoadsBackWithTheSameVerdicts) {
  ASSERT_EQ(judge({"export", GetParam(), "--out", package = "out.zip"}).status, 0);
  std::map<std::string, std::string> by_file;
  for (const auto& [name, outcome] : validate()) by_file[fs::path(name).filename()] = outcome;
  EXPECT_EQ(status, 0) << findings;
  for (const KnownSolution& known : load_problem(GetParam()).solutions)
    EXPECT_EQ(by_file[known.file.path.filename()], "ok " + known.expected) << known.name;
}

// One with classes, one with a checker, and one with an interactor.
INSTANTIATE_TEST_SUITE_P(Bundled, ExportingBundled,
                         ::testing::Values("score-difference", "wire-connections", "wire-duel"),
                         [](const auto& each) { return replace_all(each.param, "-", "_"); });

}  // namespace
}  // namespace judge::test
