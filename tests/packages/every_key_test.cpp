// A key of an ICPC package that can change a verdict is either honoured, or stops the command.

#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class IcpcKeys : public Icpc {
 protected:
  std::string complaint() {
    write("a.c", adding());
    const Finished finished = judge({"run", "p", "a.c"});
    return finished.status == 2 ? finished.err : "no complaint";
  }
};

TEST_F(IcpcKeys, ASolutionWritesFilesOnlyIfThePackageAllowsThat) {
  const std::string writing = adding(R"(if (!fopen("notes", "w") || !fopen("given/data", "a")) return 1;)");
  for (const char* test : {"sample/1", "secret/2", "secret/3"})
    put(fmt::format("data/{}.files/given/data", test), "x");
  EXPECT_THAT(outcome(writing), StartsWith("AC"));
  put("problem.yaml", "problem_format_version: 2025-09\n");
  EXPECT_THAT(outcome(writing), StartsWith("RTE"));
  EXPECT_THAT(
      outcome(adding(
          R"(if (!fopen("given/data", "r") || fopen("given/data", "a") || fopen("given/new", "w")) return 1;)")),
      StartsWith("AC"));
  put("problem.yaml", "problem_format_version: 2025-09\nallow_file_writing: true\n");
  EXPECT_THAT(outcome(writing), StartsWith("AC"));
}

TEST_F(IcpcKeys, FullFeedbackDecidesWhichFailedTestsAStudentSees) {
  const auto feedback = [&](std::string_view mistake) {
    write("a.c", adding(mistake));
    judge({"run", "p", "a.c", "--gradescope", "results.json"});
    return read("results.json");
  };
  put("data/secret/2.yaml", "hint: Mind the two.\n");
  EXPECT_THAT(feedback("if (a == 2) a++;"), AllOf(Not(HasSubstr("2 10")), Not(HasSubstr("Mind the two."))));
  put("data/secret/test_group.yaml", "full_feedback: true\n");
  EXPECT_THAT(feedback("if (a == 2) a++;"),
              AllOf(HasSubstr("2 10"), HasSubstr("Hint: Mind the two."), Not(HasSubstr("3 10"))));
  EXPECT_THAT(feedback("a = 500;"), HasSubstr("510"));
  put("data/sample/1.yaml", "full_feedback: false\n");
  EXPECT_THAT(feedback("if (a == 1) a = 500;"), Not(HasSubstr("510")));
}

TEST_F(IcpcKeys, ASharedTestShowsItsOverridesAndOnlyTheMessageForTheTeam) {
  put("problem.yaml", "validation: custom\nans_is_output: false\n");
  put("output_validators/v.py", validator("say('teammessage.txt', 'FOR-TEAM'); say('judgemessage.txt', "
                                          "'FOR-JURY')\nsys.exit(43 if a == 2 else 42)"));
  put("data/secret/2.yaml", "full_feedback: true\n");
  put("data/secret/2.in.statement", "SHOWN\n");
  put("data/secret/2.ans", "SECRET\n");
  write("a.c", adding());
  judge({"run", "p", "a.c", "--gradescope", "results.json"});
  EXPECT_THAT(read("results.json"), AllOf(HasSubstr("SHOWN"), HasSubstr("FOR-TEAM"), Not(HasSubstr("SECRET")),
                                          Not(HasSubstr("FOR-JURY")), Not(HasSubstr("2 10"))));
}

TEST_F(IcpcKeys, ASamplesOtherInputsAreShownAndAFlawedInteractionStopsNoJudging) {
  put("data/sample/1.yaml", "args: [--fast]\n");
  put("data/sample/1.files/words.txt", "x");
  put("data/sample/1.interaction", "<1\nunmarked\n>2\n");
  EXPECT_THAT(judge({"show", "p"}).out,
              AllOf(HasSubstr("--fast"), HasSubstr("words.txt"), HasSubstr("unmarked")));
  EXPECT_EQ(complaint(), "no complaint");
  validate();
  EXPECT_THAT(findings, HasSubstr("1.interaction:2: each line"));
}

TEST_F(IcpcKeys, AMisspeltOrMisplacedKeyOfJudgingIsAnError) {
  put("problem.yaml", "validator_flag: case_sensitive\n");
  EXPECT_THAT(complaint(),
              HasSubstr("problem.yaml:1:1: unknown key 'validator_flag'; did you mean 'validator_flags'?"));
  put("problem.yaml", "time_limit: 3\n");
  EXPECT_THAT(complaint(), HasSubstr("go under 'limits'"));
  put("problem.yaml", "limits: {memory_limit: 64}\n");
  EXPECT_THAT(complaint(), HasSubstr("did you mean 'memory'?"));
  put("problem.yaml", "licence: cc0\nrating: 1800\nconstraints: none\n");
  EXPECT_EQ(complaint(), "no complaint");
}

TEST_F(IcpcKeys, Pc2sKeysCount) {
  fs::remove(path() / "p/.timelimit");
  put("problem.yaml",
      "title: Sums\ninput: {readFromSTDIN: true}\nlimits: {timeout: 3}\nmemory-limit-in-Meg: 100\n");
  write("a.c", adding());
  const Finished plain = judge({"run", "p", "a.c"});
  EXPECT_THAT(plain.out,
              AllOf(StartsWith("Sums: time limit 3 s, memory limit 100 MiB"), HasSubstr("AC (accepted)")));
  EXPECT_EQ(plain.err, "");
  put("problem.yaml", "timeout: 1\ninput: {readFromSTDIN: false}\ndatafile: sum.dat\n");
  EXPECT_THAT(outcome("print(sum(map(int, open('sum.dat').read().split())))", "a.py"), StartsWith("AC"));
  put("problem.yaml", "timeout: 1\ninput: {readFromSTDIN: false}\n");
  EXPECT_THAT(outcome("print(sum(map(int, open('2.in').read().split())))", "a.py"), StartsWith("AC"));
  put("problem.yaml", "timeout: 1\nvalidator: {use-internal-validator: true, validatorOption: 1}\n");
  EXPECT_THAT(outcome(adding(R"(printf(" ");)")), StartsWith("WA"));
  put("problem.yaml", "timeout: 1\nvalidator: {use-custom-validator: true}\n");
  put("output_validators/v.py", validator(kRightSum));
  EXPECT_THAT(complaint(), HasSubstr("a 'validator' with PC^2's own interface is not supported"));
}

TEST_F(IcpcKeys, ARuleThatTheSiteCannotKeepStopsOnlyServe) {
  put("problem.yaml", "hideProblem: true\n");
  EXPECT_EQ(complaint(), "no complaint");
  fs::create_directory(path() / "contest");
  fs::rename(path() / "p", path() / "contest/p");
  const Finished served = judge({"serve", "contest", "--listen", "127.0.0.1:0"});
  EXPECT_EQ(served.status, 2);
  EXPECT_THAT(served.err, HasSubstr("'hideProblem' is not supported"));
}

}  // namespace
}  // namespace judge::test
