#include "judge/core/support/text.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

constexpr std::string_view kProblemXml = R"(<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sums">
  <names><name language="english" value="Sums &amp; More"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>500</time-limit>
      <memory-limit>67108864</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="0"/>
        <test method="generated" cmd="gen 2 {seed}" group="1" points="30"/>
        <test method="generated" cmd="gen 3 &quot;a b&quot;" group="1"/>
        <test method="generated" cmd="gen 4 x" group="2" points="20"/>
        <test method="generated" cmd="gen 5 file" from-file="5" group="2" points="50"/>
      </tests>
      <groups>
        <group name="1" points-policy="complete-group"/>
        <group name="2" points-policy="each-test"><dependencies><dependency group="0"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <files>
    <resources><file path="files/lib.h"/></resources>
    <executables><executable><source path="files/gen.c" type="c.gcc"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/main.c" type="c.gcc"/></solution>
    </solutions>
  </assets>
</problem>
)";

// A standard package: its tests have the first numbers 1 to 5, and only the first is stored.
class Polygon : public Packaging {
 protected:
  Polygon() {
    put("problem.xml", kProblemXml);
    put("tests/01", "1 10\r\n");
    put("files/lib.h", "#include <stdio.h>\n#include <string.h>\n");
    put("files/gen.c", R"(#include <lib.h>
int main(int n, char** w) { fprintf(strcmp(w[2], "file") ? stdout : fopen(w[1], "w"), "%s %zu\n", w[1], strlen(w[2])); })");
    put("files/check.py",
        "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())");
    put("files/val.py",
        "import sys\na = int(input().split()[0])\nsys.exit(sys.argv[1:] != ['--testset', 'tests', '--group', "
        "str(a // 2)])");
    put("solutions/main.c", adding());
  }

  void change(std::string_view from, std::string_view to) {
    put("problem.xml", replace_all(files["problem.xml"], from, to));
  }
};

TEST_F(Polygon, GeneratesTestsFromExactArgumentsAndScoresGroups) {
  EXPECT_EQ(outcome(adding("long wanted[] = {0, 10, 6, 3, 1, 4}; assert(b == wanted[a]);")), "AC 100/100 ");
  EXPECT_THAT(outcome(adding("b += a == 3;")), StartsWith("WA 70/100 1/03"));
  EXPECT_THAT(outcome(adding("b += a == 4;")), StartsWith("WA 80/100 2/04"));
  EXPECT_THAT(outcome(adding("b += a == 1;")), StartsWith("WA 30/100 0/01"));
  EXPECT_THAT(judge({"show", "p"}).out, StartsWith("# Sums & More"));
}

TEST_F(Polygon, AFullPackageNeedsNoGeneratorAndNoMainSolution) {
  for (int test = 1; test <= 5; ++test) {
    put(fmt::format("tests/0{}", test), "1 1\r\n");
    put(fmt::format("tests/0{}.a", test), "2\r\n");
  }
  put("files/gen.c", "(");
  put("solutions/main.c", "(");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
}

TEST_F(Polygon, GenStopsAtAGeneratorThatCannotRunUnlessOtherTestsAreChosen) {
  change("gen.c\" type=\"c.gcc", "gen.c\" type=\"python.2");
  const Finished refused = judge({"gen", "p", "--out", "files"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("these tests cannot be made: 1/02, 1/03, 2/04, 2/05"));
  EXPECT_EQ(judge({"gen", "p", "--out", "files", "--test", "0"}).status, 0);
  EXPECT_THAT(visible_names(path() / "files"), ElementsAre("0-01.ans", "0-01.in"));
  EXPECT_EQ(read("files/0-01.ans"), "11\n");
}

TEST_F(Polygon, CheckerPointsAreTheTestsOrAPercentage) {
  put("files/check.py",
      "import sys\nif open(sys.argv[1]).read()[0] == '5': print('points 10', file=sys.stderr); sys.exit(7)");
  EXPECT_EQ(outcome(adding()), "AC 60/100 ");
  change("<judging", "<judging treat-points-from-checker-as-percent='true'");
  EXPECT_EQ(outcome(adding()), "AC 55/100 ");
}

TEST_F(Polygon, TagsAndValidators) {
  std::string solutions;
  for (const char* tag : {"wrong-answer", "rejected", "time-limit-exceeded-or-accepted", "do-not-run"}) {
    solutions +=
        fmt::format("<solution tag='{0}'><source path='solutions/{0}.c' type='c.gcc'/></solution>", tag);
    put(fmt::format("solutions/{}.c", tag), adding("b += a == 5;"));
  }
  change("</solutions>", solutions +
                             "<solution tag='accepted'><source path='solutions/old.py' "
                             "type='python.2'/></solution></solutions>");
  put("solutions/old.py", "print 1");
  EXPECT_EQ(validate(), (Statuses{{"main.c", "ok AC"},
                                  {"wrong-answer.c", "ok WA"},
                                  {"rejected.c", "ok WA"},
                                  {"old.py", "skipped SKIP"},
                                  {"time-limit-exceeded-or-accepted.c", "mismatch WA"},
                                  {"do-not-run.c", "skipped SKIP"}}));
  EXPECT_THAT(findings, Not(HasSubstr("is not valid")));
  put("tests/01", "2 10\n");
  validate("inputs");
  EXPECT_THAT(findings, HasSubstr("0/01 is not valid"));
}

TEST_F(Polygon, FilesInPlaceOfTheStandardStreams) {
  change(R"(input-file="" output-file="")", R"(input-file="sum.in" output-file="sum.out")");
  const auto by_files = [](std::string_view first) {
    return adding(fmt::format(
        R"(freopen("sum.in", "r", stdin); scanf("%ld %ld", &a, &b); {} freopen("sum.out", "w", stdout);)",
        first));
  };
  put("solutions/main.c", by_files(""));
  EXPECT_EQ(outcome(by_files(R"(puts("chatter");)")), "AC 100/100 ");
  EXPECT_EQ(outcome(by_files("if (a == 2) return 0;")), "WA 70/100 1/02: wrote no file 'sum.out'");
  EXPECT_THAT(outcome(adding()), StartsWith("WA 0/100"));
  change("sum.out", "../sum.out");
  EXPECT_THAT(refusal(),
              HasSubstr("problem.xml:4:3: 'output-file' is '../sum.out', which is not a file name"));
}

TEST_F(Polygon, TheCheckerJudgesWhatTheInteractorLeaves) {
  change("<solutions>", "<interactor><source path='files/talk.py' type='python.3'/></interactor><solutions>");
  put("files/talk.py",
      "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  EXPECT_THAT(outcome(adding("b += a == 5;")), StartsWith("WA 50/100 2/05"));
}

TEST_F(Polygon, AGraderIsCompiledWithEverySolution) {
  change("</resources>",
         "<file for-types='c.*' path='files/grader.c'><assets><asset "
         "name='solution'/></assets></file></resources>");
  put("files/grader.c", c_program(R"(printf("%ld\n", sum(a, b));)", "long sum(long, long);"));
  put("solutions/main.c", "long sum(long a, long b) { return a + b; }");
  EXPECT_EQ(outcome("long sum(long a, long b) { return b + a; }"), "AC 100/100 ");
}

TEST_F(Polygon, BadDescriptorsAreRefusedWithTheirPlace) {
  const auto refusal_with = [&](std::string_view from, std::string_view to) {
    put("problem.xml", replace_all(kProblemXml, from, to));
    return refusal();
  };
  write("outside.py", "");
  EXPECT_THAT(refusal_with("files/check.py", "../outside.py"), HasSubstr("leads out of the package"));
  EXPECT_THAT(refusal_with(">tests/%02d<", ">../%02d<"), HasSubstr("leads out of the package"));
  EXPECT_THAT(refusal_with("%02d.a", "%s%n"), HasSubstr("problem.xml:9:7: expected a pattern"));
  EXPECT_THAT(refusal_with(">500<", ">soon<"), HasSubstr("problem.xml:6:7: expected a whole number"));
  EXPECT_THAT(refusal_with("gen 4", "other 4"),
              HasSubstr("problem.xml:14:9: the package has no generator 'other'"));
  EXPECT_THAT(refusal_with(R"(dependency group="0")", R"(dependency group="2")"),
              HasSubstr("depends on itself"));
  EXPECT_THAT(refusal_with("</tests>", ""), HasSubstr("not well-formed XML"));
  EXPECT_THAT(refusal_with("<names>", repeated("<a>", 100'000) + repeated("</a>", 100'000) + "<names>"),
              HasSubstr("nests them"));
}

TEST_F(Polygon, InACompleteGroupPointsAreTheTestsUnlessTheGroupPoolsThem) {
  put("files/check.py",
      "import sys\nif open(sys.argv[1]).read()[0] in '23': print('points 15', file=sys.stderr); sys.exit(7)");
  EXPECT_EQ(outcome(adding()), "AC 85/100 ");
  change(R"(group="1" points="30")", R"(group="1")");
  change(R"(group="1"/>)", R"(group="1" points="15"/>)");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
}

TEST_F(Polygon, StressTakesACheckersPointsAsTheLastTestDoes) {
  change("<validators><validator><source path=\"files/val.py\" type=\"python.3\"/></validator></validators>",
         "");
  put("files/check.py", "import sys\nprint('points 50', file=sys.stderr); sys.exit(7)");
  write("a.c", adding());
  EXPECT_EQ(judge({"stress", "p", "a.c", "--input", "a: int(1, 3), b: int(1, 3)", "--cases", "5"}).status, 0);
}

TEST_F(Polygon, AProgramThatCannotBeRunStopsOnlyWhatNeedsIt) {
  put("solutions/other.c", adding());
  change(
      R"(main.c" type="c.gcc"/></solution>)",
      R"(main.c" type="python.2"/></solution><solution tag="accepted"><source path="solutions/other.c" type="c.gcc"/></solution>)");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  EXPECT_THAT(judge({"run", "p", "a.c"}).err, HasSubstr("So the answers come from other.c"));

  change(R"(gen.c" type="c.gcc")", R"(gen.c" type="python.2")");
  const Finished refused = judge({"run", "p", "a.c"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("these tests cannot be made: 1/02, 1/03, 2/04, 2/05"));
  EXPECT_EQ(judge({"run", "p", "a.c", "--test", "0"}).status, 0);

  change(R"(check.py" type="python.3")", R"(check.py" type="python.2")");
  EXPECT_EQ(judge({"run", "p", "a.c"}).status, 2);
  put("tests/01", "2 10\n");
  validate("inputs");
  EXPECT_THAT(findings,
              AllOf(HasSubstr("error its checker check.py cannot be run"), HasSubstr("0/01 is not valid")));
}

TEST_F(Polygon, TheCheckerIsToldTheTestSetAndGroup) {
  put("files/check.py",
      "import sys\nsys.stderr.write('wrong answer ' + ' '.join(sys.argv[4:]))\nsys.exit(1)");
  EXPECT_THAT(outcome(adding()), EndsWith("wrong answer --testset tests --group 0"));
}

TEST_F(Polygon, ASourceIsBuiltInTheStandardOfItsType) {
  change(R"(solutions/main.c" type="c.gcc")", R"(solutions/main.cpp" type="cpp.msys2-mingw64-9-g++17")");
  put("solutions/main.cpp", "static_assert(__cplusplus == 201703);\n" + std::string(kSumInC));
  EXPECT_EQ(validate(), (Statuses{{"main.cpp", "ok AC"}}));
  EXPECT_THAT(outcome("static_assert(__cplusplus > 201703);\n" + std::string(kSumInC), "a.cpp"),
              StartsWith("AC"));
}

TEST_F(Polygon, AnotherSolutionStandsInForAMainThatDoesNotCompile) {
  put("solutions/main.c", "no C");
  put("solutions/ok.c", adding());
  change("</solutions>",
         R"(<solution tag="accepted"><source path="solutions/ok.c" type="c.gcc"/></solution></solutions>)");
  EXPECT_EQ(outcome(adding()), "AC 100/100 ");
  EXPECT_EQ(validate(), (Statuses{{"main.c", "mismatch CE"}, {"ok.c", "ok AC"}}));
}

TEST_F(Polygon, WhereNoTestHasPointsTheCheckersAreTheScore) {
  for (const char* points : {"\"30\"", "\"20\"", "\"50\""}) change(points, "\"0.0\"");
  change("sample=\"true\"", "points=\"0.0\"");
  put("files/check.py",
      "import sys\ndef quitp(n): print('points', n, file=sys.stderr); sys.exit(7)\n"
      "quitp(10 * int(open(sys.argv[1]).read().split()[0]))");
  EXPECT_EQ(outcome(adding()), "AC 120/null ");
}

}  // namespace
}  // namespace judge::test
