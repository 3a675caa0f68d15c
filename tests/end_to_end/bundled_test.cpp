// The bundled problems, and the commands that show them.

#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class EachProblem : public CommandTest, public ::testing::WithParamInterface<std::string> {};

TEST_P(EachProblem, ValidatesWithoutError) {
  const Finished run = judge({"validate", GetParam(), "--for", "2s", "--json"});
  const Json report = run.json()["problems"][0];
  EXPECT_EQ(run.status, 0) << report["findings"];
  ASSERT_GE(report["solutions"].size(), 2U);
  for (const Json& solution : report["solutions"]) EXPECT_EQ(solution["status"], "ok") << solution;
}

TEST_P(EachProblem, BruteForceProgramIsAcceptedOnTheExamples) {
  const Finished run =
      judge({"run", GetParam(), load_problem(GetParam()).brute.value().path, "--test", "examples"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

INSTANTIATE_TEST_SUITE_P(Bundled, EachProblem, ::testing::ValuesIn(bundled_problem_names()),
                         [](const auto& each) { return replace_all(each.param, "-", "_"); });

using Bundled = CommandTest;

TEST_F(Bundled, ScoreDifferenceHasFourExamplesAndManyDifferentBoards) {
  write("zero.c", c_program("puts(\"-99\");"));
  const Json tests =
      judge({"run", "score-difference", "zero.c", "--all", "--json"}).json()["results"][0]["tests"];
  std::set<Json> boards;
  for (const Json& test : tests) boards.insert(test["excerpts"]["input"]["lines"]);
  EXPECT_EQ(tests[3]["name"], "examples/004");
  EXPECT_EQ(boards.size(), 44U);
}

TEST_F(Bundled, StressEndsAtTheKnownSmallestInputs) {
  const auto smallest = [&](const std::string& problem, const std::string& solution, const char* seed) {
    const fs::path file = bundled_problem_file(problem).parent_path() / "solutions/wrong_answer" / solution;
    return judge({"stress", problem, file, "--json", "--seed", seed}).json()["counterexample"]["input"];
  };
  for (const char* seed : {"1", "2", "3"}) {
    EXPECT_THAT(smallest("wire-connections", "greedy.py", seed), StartsWith("3\n"));
    EXPECT_EQ(smallest("heap-construction", "bottom_up_twice.cpp", seed), "3\n1 2 3\n");
  }
}

TEST_F(Bundled, ListAndShow) {
  EXPECT_THAT(judge({"list"}).out, HasSubstr("score-difference"));
  EXPECT_EQ(judge({"list", "--json"}).json()["problems"].size(), bundled_problem_names().size());
  EXPECT_THAT(judge({"show", "score-difference"}).out,
              AllOf(StartsWith("# Score Difference"), HasSubstr("the integers $1$ to $16$, in any order"),
                    HasSubstr("int maximize(String[] board)"), HasSubstr("    12 4 5 13\n")));
  EXPECT_EQ(judge({"show", "score-difference", "--json"}).json()["examples"][3]["output"], "16\n");
  EXPECT_THAT(judge({"show", "score-diference"}).err, HasSubstr("did you mean 'score-difference'?"));
}

}  // namespace
}  // namespace judge::test
