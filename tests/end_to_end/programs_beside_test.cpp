#include "judge/core/formats/beside.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class ProgramsBeside : public CommandTest {
 protected:
  ProgramsBeside() {
    write("1.in", "6\n");
    write("a.py", "print(1, int(input()) - 1)");
  }

  [[nodiscard]] std::string found(const std::string& source, std::string_view role) const {
    return program_beside(path() / source, role, LanguageTable::load()).value_or("none").filename();
  }

  static constexpr const char* kSumChecker =
      "import sys\nsys.exit(sum(map(int, open(sys.argv[2]).read().split())) != "
      "int(open(sys.argv[1]).read()))";
  static constexpr const char* kSumInteractor =
      "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\n"
      "sys.exit(sum(map(int, input().split())) != n)";
};

TEST_F(ProgramsBeside, AreFoundByTheirNames) {
  write("brute.txt", "");
  write("slow.py/inner", "");
  EXPECT_EQ(found("a.py", "brute"), "none");
  write("Naive.CPP", "");
  EXPECT_EQ(found("a.py", "brute"), "Naive.CPP");
  EXPECT_EQ(found("Naive.CPP", "brute"), "none");
  write("brute.py", "");
  EXPECT_THAT(error_of([&] { std::ignore = found("a.py", "brute"); }),
              AllOf(HasSubstr("Naive.CPP"), HasSubstr("brute.py")));
  write("b_brute.py", "");
  write("A.slow.py", "");
  EXPECT_EQ(found("a.py", "brute"), "A.slow.py");
  write("a-generator.py", "");
  EXPECT_EQ(found("a.py", "gen"), "a-generator.py");
}

TEST_F(ProgramsBeside, ACheckerIsUsedUnlessAFlagOverridesIt) {
  write("1.ans", "3 3\n");
  write("other/sum.py", kSumChecker);
  EXPECT_EQ(judge({"run", "a.py"}).status, 1);
  EXPECT_EQ(judge({"run", "a.py", "--checker", "other/sum.py"}).status, 0);
  write("check.py", kSumChecker);
  const Finished finished = judge({"run", "a.py"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, HasSubstr("using the checker check.py"));
  const Finished overridden = judge({"run", "a.py", "--checker", "tokens"});
  EXPECT_EQ(overridden.status, 1);
  EXPECT_THAT(overridden.out, HasSubstr("run a.py --checker tokens"));
  EXPECT_EQ(judge({"run", "a.py", "--tolerance", "0.1"}).status, 1);
  EXPECT_EQ(judge({"run", "a.py", "--checker", "missing.py"}).status, 2);
}

TEST_F(ProgramsBeside, AUsersOwnTestScriptIsNoChecker) {
  write("1.ans", "3 3\n");
  write("check.py", "print('all tests passed')");
  const Finished finished = judge({"run", "a.py"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("check.py does not look like a testlib checker"));
}

TEST_F(ProgramsBeside, NeverDecideForAStudentOrASettersProblem) {
  write("1.ans", "3 3\n");
  write("check.py", kSumChecker);
  EXPECT_EQ(judge({"run", "a.py", "--gradescope", "results.json"}).status, 1);
  EXPECT_EQ(judge({"run", ".", "a.py"}).status, 1);
  write("problem.yaml", "examples: [{input: 6, output: 3 3}]\n");
  EXPECT_EQ(judge({"run", "a.py"}).status, 0);
  write("solve.py", "print(3, 3)");
  write("problem.yaml", "examples: [{input: 6, output: 3 3}]\nreference: solve.py\n");
  EXPECT_EQ(judge({"run", "a.py"}).status, 1);
}

TEST_F(ProgramsBeside, AnInteractorNeedsNoAnswers) {
  write("other/talk.py", kSumInteractor);
  EXPECT_EQ(judge({"run", "a.py", "--interactor", "other/talk.py"}).status, 0);
  EXPECT_EQ(judge({"run", "a.py", "--interactor", "other/talk.py", "--tolerance", "1"}).status, 2);
  write("interactor.py", kSumInteractor);
  const Finished finished = judge({"run", "a.py"});
  EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("using the interactor interactor.py"));
  write("a.py", "print(1, int(input()))");
  EXPECT_THAT(judge({"run", "a.py"}).out, HasSubstr("WA (wrong answer)"));
}

}  // namespace
}  // namespace judge::test
