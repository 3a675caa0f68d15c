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

TEST_F(Solver, RefusesWrongArguments) {
  EXPECT_THROW(judge.load(PROJECT_FOLDER "/problem.yaml", {.time_limit = std::chrono::seconds(0)}),
               judge::UserError);
  EXPECT_THROW(judge.judge(problem, {.path = PROJECT_FOLDER "/solver.cpp", .include_folders = {"missing"}}),
               judge::UserError);
}

TEST(Judge, TakesNoMoreJobsWhileItIsDestroyed) {
  bool was_refused = false;
  {
    judge::Judge judge;
    const judge::LoadedProblem problem = judge.load(PROJECT_FOLDER "/problem.yaml");
    const judge::Source sleeper{.path = "sleeper.py", .text = "import time\ntime.sleep(4)"};
    const auto submit_next = [&judge, &was_refused, problem, sleeper](const judge::JobOutcome&) {
      try {
        judge.submit(problem, sleeper);
      } catch (const judge::Interrupted&) {
        was_refused = true;
      }
    };
    judge.submit(problem, sleeper, {.on_end = submit_next});
  }
  EXPECT_TRUE(was_refused);
}

TEST_F(Solver, SurvivesAStressSearchThatBreaksAWrongOne) {
  EXPECT_FALSE(judge.stress(problem, {PROJECT_FOLDER "/solver.cpp"}, {.max_cases = 100}));

  const judge::Source drops_the_third{.path = "wrong.py",
                                      .text = "input()\nprint(sum(map(int, input().split()[:2])))"};
  EXPECT_EQ(judge.stress(problem, drops_the_third).value_or(judge::FailingInput()).input, "3\n1 1 1\n");
}

}  // namespace
