#include <gtest/gtest.h>
#include <judge/judge.h>

namespace {

class Solver : public testing::Test {
 protected:
  judge::Judge judge;
  judge::LoadedProblem problem = judge.load(PROJECT_FOLDER "/problem.yaml");
};

TEST_F(Solver, IsAccepted) {
  const judge::Judgement result = judge.judge(problem, {PROJECT_FOLDER "/solver.cpp"});
  EXPECT_EQ(result.verdict, judge::Verdict::accepted) << result.message;
}

TEST_F(Solver, ReportsEachTestAsItEnds) {
  std::vector<std::string> names;
  const judge::JobHandle job =
      judge.submit(problem, {PROJECT_FOLDER "/solver.cpp"},
                   {.on_test = [&](const judge::TestResult& test) { names.push_back(test.name); }});
  EXPECT_EQ(job.result().score, 100);
  EXPECT_EQ(names, problem.test_names());
}

TEST_F(Solver, CanBeCancelled) {
  const judge::JobHandle job =
      judge.submit(problem, {.path = "sleeper.py", .text = "import time\ntime.sleep(4)"});
  job.cancel();
  EXPECT_THROW(std::ignore = job.result(), judge::Interrupted);
}

TEST_F(Solver, SurvivesAStressSearchThatBreaksAWrongOne) {
  EXPECT_FALSE(judge.stress(problem, {PROJECT_FOLDER "/solver.cpp"}, {.max_cases = 100}));

  const judge::Source drops_the_third{.path = "wrong.py",
                                      .text = "input()\nprint(sum(map(int, input().split()[:2])))"};
  EXPECT_EQ(judge.stress(problem, drops_the_third).value_or(judge::FailingInput()).input, "3\n1 1 1\n");
}

}  // namespace
