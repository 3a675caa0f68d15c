#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

// The secret tests are a/4, a/5, b/6 and b/7.
class IcpcScoring : public Icpc {
 protected:
  IcpcScoring() {
    remove_folder(path() / "p/data/secret");
    for (const int first : {4, 5, 6, 7})
      add_test(fmt::format("secret/{}/{}", first < 6 ? "a" : "b", first), first);
  }

  // Of a solution that is wrong on the tests with these numbers; the same with and without --all.
  std::string score_failing(std::string_view numbers) {
    const std::string source = adding(fmt::format(R"(a += strchr("{}", '0' + a) != 0;)", numbers));
    const Json lazy = run("a.c", source);
    EXPECT_EQ(lazy["score"], run("a.c", source, {"--all"})["score"]);
    return lazy["score"].dump() + "/" + lazy["max_score"].dump();
  }
};

TEST_F(IcpcScoring, LegacyGraders) {
  put("problem.yaml", "type: scoring\n");
  EXPECT_EQ(score_failing(""), "5/5");
  EXPECT_EQ(score_failing("7"), "0/5");
  put("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n");
  put("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\naccept_score: 10\n");
  put("data/secret/a/testdata.yaml", "grader_flags: min\naccept_score: 30\n");
  EXPECT_EQ(score_failing("1"), "50/50");
  EXPECT_EQ(score_failing("4"), "20/50");
  EXPECT_EQ(score_failing("6"), "40/50");
  put("data/secret/b/testdata.yaml", "on_reject: break\ngrader_flags: always_accept avg\nreject_score: 2\n");
  EXPECT_EQ(score_failing("6"), "32/40");
  EXPECT_EQ(score_failing("7"), "36/40");

  put("submissions/partially_accepted/part.c", adding("a += a == 4;"));
  put("submissions/partially_accepted/whole.c", adding());
  EXPECT_EQ(validate(), (Statuses{{"partially_accepted/part.c", "ok WA"},
                                  {"partially_accepted/whole.c", "mismatch AC"}}));
}

TEST_F(IcpcScoring, AValidatorsScoresNeedHaveNoBoundAndAMissingGraderIsNotGuessedAt) {
  put("problem.yaml", "type: scoring\nvalidation: custom score\n");
  put("output_validators/v.py", validator(fmt::format("say('score.txt', (a - 1) * 1.5)\n{}", kRightSum)));
  EXPECT_EQ(score_failing(""), "27/null");
  put("data/testdata.yaml", "grading: custom\n");
  const Finished refused = judge({"run", "p", "a.c"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("a custom grader is required"));
}

TEST_F(IcpcScoring, ModernAggregationAndDependencies) {
  put("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n");
  EXPECT_EQ(score_failing("14"), "75/100");
  put("data/secret/a/test_group.yaml", "max_score: 40\n");
  put("data/secret/b/test_group.yaml", "max_score: 60\nscore_aggregation: sum\n");
  EXPECT_EQ(score_failing("46"), "30/100");
  put("data/secret/b/test_group.yaml",
      "max_score: 60\nscore_aggregation: min\nrequire_pass: [sample, secret/a]\n");
  EXPECT_EQ(score_failing("1"), "40/100");
  EXPECT_EQ(score_failing("5"), "0/100");

  put("output_validator/v.py",
      validator(fmt::format("if a == 7: say('score_multiplier.txt', 0.25)\n{}", kRightSum)));
  put("submissions/accepted/a.c", adding());
  put("submissions/accepted/b.c", adding());
  put("submissions/submissions.yaml",
      "accepted/a.c: {score: [50, 55], secret/b: {score: 15}}\naccepted/b.c: {score: 100}\n");
  EXPECT_EQ(validate(), (Statuses{{"accepted/a.c", "ok AC"}, {"accepted/b.c", "mismatch AC"}}));
  EXPECT_THAT(findings, HasSubstr("it scores 55, not 100"));
  put("output_validator/v.py", validator(fmt::format("if a == 7: say('score.txt', 61)\n{}", kRightSum)));
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE"), HasSubstr("not from 0 to 60")));
}

TEST_F(IcpcScoring, AScoreAboveTheStatedMaximumIsThePackagesFault) {
  put("problem.yaml", "type: scoring\n");
  put("data/secret/testdata.yaml", "range: 0 3\n");
  validate("package");
  EXPECT_EQ(findings, "warning data/secret can score 4, but its 'range' ends at 3\n");

  fs::remove(path() / "p/data/secret/testdata.yaml");
  put("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n");
  put("data/secret/a/test_group.yaml", "max_score: 80\n");
  put("data/secret/b/test_group.yaml", "max_score: 70\n");
  EXPECT_EQ(outcome(adding()), "JE null/100 the score 150 is above the maximum of 100 for secret");
}

TEST_F(IcpcScoring, ARejectedGroupStillHandsItsScoreUp) {
  put("problem.yaml", "type: scoring\n");
  put("data/testdata.yaml", "grader_flags: ignore_sample always_accept\n");
  put("data/secret/testdata.yaml", "grader_flags: no_errors\n");
  put("data/secret/a/testdata.yaml", "on_reject: continue\n");
  EXPECT_EQ(score_failing("4"), "1/4");
  EXPECT_EQ(score_failing("7"), "3/4");
  put("data/secret/b/testdata.yaml", "reject_score: 5\ngrader_flags: summ\n");
  EXPECT_EQ(score_failing("6"), "7/4");
  EXPECT_THAT(judge({"run", "p", "a.c"}).err,
              HasSubstr("the unknown grader flag 'summ' is ignored; did you mean 'sum'?"));
  EXPECT_THAT(outcome("no C"), StartsWith("CE 0/4"));
}

TEST_F(IcpcScoring, ACustomGraderIsRun) {
  put("problem.yaml", "type: scoring\n");
  put("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n");
  put("data/secret/testdata.yaml", "grading: custom\ngrader_flags: 10\n");
  put("graders/g.py",
      "import sys\nrows = [line.split() for line in sys.stdin]\n"
      "print('AC', int(sys.argv[1]) + sum(float(score) for verdict, score in rows if verdict == 'AC'))\n");
  EXPECT_EQ(score_failing(""), "34/34");
  EXPECT_EQ(score_failing("46"), "32/34");
  write("class/ann.c", adding("a += a == 4;"));
  EXPECT_EQ(judge({"grade", "p", "--submissions", "class", "--out", "out", "--json"})
                .json()["submissions"][0]["score"],
            33);
  put("graders/g.py", "print('WA 5')\n");
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("WA 0"), HasSubstr("rejects it")));
  put("graders/g.py", "print('fine')\n");
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE null"), HasSubstr("printed 'fine' for data/secret/a")));
}

TEST_F(IcpcScoring, BothKindsOfDraft) {
  put("problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring\n");
  put("data/secret/a/testdata.yaml", "scoring: {score: 30, aggregation: sum}\n");
  put("data/secret/b/testdata.yaml", "scoring: {score: 70, aggregation: sum}\n");
  EXPECT_EQ(score_failing("6"), "65/100");
  put("data/secret/b/testdata.yaml", "scoring: {aggregation: pass-fail, require-pass: secret/a}\n");
  EXPECT_EQ(score_failing(""), "100/100");
  EXPECT_EQ(score_failing("4"), "15/100");

  put("data/secret/b/testdata.yaml", "scoring: {score: 40}\n");
  EXPECT_EQ(score_failing("4"), "70/100");
  EXPECT_THAT(judge({"run", "p", "a.c"}).err, HasSubstr("'score' is treated as the score of each test"));
  put("output_validator/v.py", validator(fmt::format("say('score.txt', 0.5)\n{}", kRightSum)));
  EXPECT_EQ(score_failing(""), "50/100");
}

TEST_F(IcpcScoring, AScoreWhereThereCanBeNoneIsThePackagesFault) {
  put("problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n");
  put("output_validator/v.py",
      validator(fmt::format("say('score.txt', 0); say('score_multiplier.txt', 0)\n{}", kRightSum)));
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE"), HasSubstr("wrote both")));
  put("data/secret/a/test_group.yaml", "max_score: 100\n");
  put("output_validator/v.py", validator(fmt::format("say('score_multiplier.txt', 0)\n{}", kRightSum)));
  EXPECT_THAT(outcome(adding()), AllOf(StartsWith("JE"), HasSubstr("gave a score in a pass-fail group")));
}

}  // namespace
}  // namespace judge::test
