// Packages whose tests come from BAPCtools' generators.yaml.

#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class Bapctools : public Packaging {
 protected:
  Bapctools() {
    put("problem.yaml", "name: Sums\nlimits: {time_limit: 1}\n");
    put("submissions/accepted/a.c", adding());
    put("generators/echo.py", "import sys\nprint(*sys.argv[1:])");
  }

  void put_rules(std::string_view tests, std::string_view more = "") {
    put("generators/generators.yaml",
        fmt::format("{}\ndata:\n  sample: {{data: {{'1': {{in: 1 10}}}}}}\n  secret:\n    data: {}\n", more,
                    tests));
  }
};

TEST_F(Bapctools, AWrongSolutionFailsOnAGeneratedTest) {
  put("generators/parts/main.c",
      "#include <stdio.h>\n#include \"n.h\"\nint main() { printf(\"%d 10\\n\", N); }");
  put("generators/n.h", "#define N 3\n");
  put_rules("[small: echo.py 2 10, built: joined]",
            "solution: /submissions/accepted/a.c\ngenerators: {joined: [parts/main.c, n.h]}");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  EXPECT_THAT(outcome(adding("if (a == 2) a++;")), StartsWith("WA 0/100 secret/1-small"));
  EXPECT_THAT(outcome(adding("if (a == 3) a++;")), StartsWith("WA 0/100 secret/2-built"));
  EXPECT_THAT(judge({"show", "p"}).out, HasSubstr("1 10\n\nOutput:\n\n    11\n"));
}

TEST_F(Bapctools, AnAnswerComesFromTheRuleOrTheGeneratorOrTheNamedSolution) {
  put("generators/both.py",
      "import sys\nprint('ignored')\nopen(sys.argv[1] + '.in', 'w').write('2 10\\n')\n"
      "open(sys.argv[1] + '.ans', 'w').write('written\\n')");
  put("generators/four.sh", "#!/bin/sh\necho 4 10\n");
  put("generators/other.py", "print('other')");
  put_rules(
      "{a: 'both.py {name}', b: {generate: 'both.py {name}', ans: stated}, "
      "c: {in: 3 10, solution: /generators/other.py}, d: four.sh}");
  for (const char* folder : {"first", "cached"}) {
    ASSERT_EQ(judge({"gen", "p", "--out", folder}).status, 0);
    EXPECT_EQ(read(fs::path(folder) / "secret-a.in"), "2 10\n");
    for (const auto& [test, answer] :
         Statuses{{"a", "written"}, {"b", "stated"}, {"c", "other"}, {"d", "14"}})
      EXPECT_EQ(read(fmt::format("{}/secret-{}.ans", folder, test)), answer + "\n");
  }
  put_rules("{a: {generate: echo.py 2 10, solution: }}");
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE"), HasSubstr("secret/a has no answer")));
}

TEST_F(Bapctools, AFailingGeneratorIsTriedAgainWithTheNextSeed) {
  put("generators/picky.py", "import sys\nassert int(sys.argv[1]) % 4 == 0\nprint(int(sys.argv[1]) % 4, 10)");
  put_rules("{a: {generate: 'picky.py {seed}', retries: 4, count: 3}}");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  put_rules("{a: {generate: 'picky.py {seed}', count: 3}}");
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE"), HasSubstr("picky.py) failed on secret/a-")));
}

TEST_F(Bapctools, TestsThatCannotBeMadeStopTheCommandUnlessTheyAreNotAskedFor) {
  put_rules("{a: missing.py}");
  write("a.c", adding());
  const Finished refused = judge({"run", "p", "a.c"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("missing.py"), HasSubstr("cannot be made: secret/a")));
  EXPECT_EQ(judge({"run", "p", "a.c", "--test", "sample"}).status, 0);
  EXPECT_EQ(validate(), (Statuses{{"accepted/a.c", "skipped SKIP"}}));
  EXPECT_EQ(status, 1);
}

TEST_F(Bapctools, OtherMeansOfMakingTestsAreNotPassedOver) {
  put("data/sample/1.in", "1 10\n");
  put("data/sample/1.ans", "11\n");
  write("a.c", adding());
  EXPECT_THAT(judge({"run", "p", "a.c"}).err, HasSubstr("no secret tests; make them with generators/ first"));
  put("data/secret/1.in", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
  put("data/secret/1.ans", "11\n");
  EXPECT_THAT(judge({"run", "p", "a.c"}).err, HasSubstr("secret/1.in: this is Git LFS's pointer"));
}

}  // namespace
}  // namespace judge::test
