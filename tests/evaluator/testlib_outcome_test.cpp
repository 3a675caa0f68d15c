#include "judge/core/evaluator/testlib_outcome.h"

#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

TEST(TestlibOutcome, IsFoundAmongDebuggingOutputAndQuotations) {
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"ok 3 numbers\n", 0, "ok 3 numbers\n"},
      {"n = 3\npartially correct (0) no\n", 0, "partially correct (0) no\n"},
      {"ok so farpartially correct (0) no\nok then\n", 0, "partially correct (0) no\nok then\n"},
      {"wrong answer to query 2\npartially correct (1) little\n", 1, "partially correct (1) little\n"},
      {"partially correct (50) so far\nok all\n", 0, "ok all\n"},
      {"wrong answer found 'partially correct (1) '\n", 1, "wrong answer found 'partially correct (1) '\n"},
      {"partially correct (100) so far\nwrong answer no\n", 1, "wrong answer no\n"},
      {"points 100 at first\npoints 30 in the end\n", 7, "points 30 in the end\n"},
      {"read 5points 0 for 'points 100'\n", 7, "points 0 for 'points 100'\n"},
      {"x\npartially correct (25) TESTSYS\n", 75, "partially correct (25) TESTSYS\n"},
      {"x\npartially correct (3) \n", 3, "partially correct (3) \n"},
      {"points 1 readpoints 0.25 x\n", 7, "points 0.25 x\n"},
      {"points 1 read\nchecking... points 0.25\n", 7, "points 0.25\n"},
      {"points 30 with points 3 and 4\n", 7, "points 30 with points 3 and 4\n"},
      {"points 3 4\ncheckingok fine\n", 0, "ok fine\n"},
      {"wrong answer took 3\n", 0, "wrong answer took 3\n"},
      {"the points here\n", 0, ""}};
  for (const auto& [said, status, wanted] : cases)
    EXPECT_EQ(find_testlib_outcome(said, status).message, wanted) << said;
}

class TestlibChecker : public CommandTest {
 protected:
  // `said` is a Python expression.
  std::string judged(std::string_view said, int status) {
    write_sum_problem("checker: check.py\n");
    write("check.py", fmt::format("import sys\nsys.stderr.write({})\nsys.exit({})\n", said, status));
    const Json result = grade("sum.c", kSumInC);
    return result["verdict"].get<std::string>() + " " + result["score"].dump();
  }
};

TEST_F(TestlibChecker, NoUnreadResultIsAccepted) {
  EXPECT_EQ(judged(R"('debug\n' * 50000 + 'partially correct (0) ' + 'x' * 32000)", 0), "WA 0");
  EXPECT_EQ(judged(R"('debug\npartially correct (2) some')", 2), "AC 2");
  EXPECT_EQ(judged(R"('debug\npoints 0.25\nand more')", 7), "AC 25");
  EXPECT_EQ(judged(R"('wrong answer ejudge')", 5), "WA 0");
  EXPECT_EQ(judged(R"('points 0.25')", 0), "JE null");
  EXPECT_EQ(judged(R"('wrong answer no')", 0), "JE null");
  EXPECT_EQ(judged(R"('points points_info=a')", 7), "JE null");
  EXPECT_EQ(judged(R"('debug')", 7), "JE null");
  EXPECT_EQ(judged(R"('points 5\nok fine')", 0), "AC 100");
}

TEST_F(TestlibChecker, PartialCreditDoesNotSatisfyNeeds) {
  write("problem.yaml",
        "checker: check.py\ntests:\n  - {group: a, points: 40, input: 1 2, output: 3}\n"
        "  - {group: b, points: 60, needs: a, input: 2 2, output: 4}\n");
  write("check.py",
        "import sys\nif open(sys.argv[1]).read()[0] == '1':\n  sys.stderr.write('points 0.1')\n  "
        "sys.exit(7)\n");
  EXPECT_EQ(grade("sum.c", kSumInC)["score"], 4);
}

}  // namespace
}  // namespace judge::test
