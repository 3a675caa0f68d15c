// `validate --harden`, and the checks of what generation 2 promises.

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Hardening : public CommandTest {
 protected:
  Hardening() { write("sum.c", kSumInC); }

  void write_problem(const std::string& more) const {
    write("problem.yaml", "input: [{a: 'int(1, 10^6)', b: 'int(1, 10^6)'}]\nreference: sum.c\n" + more);
  }
};

TEST_F(Hardening, OneSavedTestExposesEverySolutionThatItCan) {
  write_problem("tests: [{count: 4}]");
  write("solutions/wrong_answer/one.c", c_program(R"(printf("%ld\n", a == 31337 ? 0 : a + b);)"));
  write("solutions/wrong_answer/two.c", c_program(R"(printf("%ld\n", a == 31337 ? 1 : a + b);)"));
  const Finished found = judge({"validate", "problem.yaml", "--harden", "--harden-for", "25s"});
  EXPECT_EQ(found.status, 1);
  EXPECT_THAT(found.out, HasSubstr("wrong_answer/one.c passes every test, but gets WA on this input"));
  EXPECT_FALSE(entry_exists(path() / "tests"));

  EXPECT_EQ(judge({"validate", "problem.yaml", "--harden", "--harden-for", "25s", "--save"}).status, 0);
  const std::vector<fs::directory_entry> saved(fs::directory_iterator(path() / "tests"), {});
  ASSERT_EQ(saved.size(), 1);
  EXPECT_EQ(read_file(saved.front(), kib(1)), "31337 1\n");
  EXPECT_EQ(judge({"validate", "problem.yaml"}).status, 0);
}

TEST_F(Hardening, AMutantThatRandomInputsMissIsHacked) {
  write("sum.c", c_program(R"(printf("%ld\n", a < 654321 ? a : b);)"));
  write_problem("tests: [{count: 8}]");
  const Finished run =
      judge({"validate", "problem.yaml", "--check", "harden,mutants", "--harden-for", "40s", "--json"});
  EXPECT_THAT(run.out, AllOf(HasSubstr("changing '<' to '<=' at sum.c:"), HasSubstr("654321 1\\n")));
}

TEST_F(Hardening, AnAcceptedSolutionThatDisagreesWithTheReferenceIsReportedWithTheSmallestInput) {
  write("sum.c", c_program(R"(printf("%ld\n", a == 31337 ? 0 : a + b);)"));
  write_problem("tests: [{count: 4}]");
  write("solutions/accepted/one.c", kSumInC);
  write("solutions/accepted/two.py", "print(sum(map(int, input().split())))");
  const Finished run = judge({"validate", "problem.yaml", "--check", "harden", "--harden-for", "9s"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("the reference (sum.c) disagrees with accepted/one.c, accepted/two.py"),
                    HasSubstr("1 | 31337 1\n")));
}

TEST_F(Hardening, EveryGroupReachesItsOwnBoundsOrIsWarnedAbout) {
  const std::string tests = "tests: [{group: small, count: 3, with: {a: 1..1000}}, {count: 4}]";
  write_problem("generation: 1\n" + tests);
  EXPECT_THAT(judge({"validate", "problem.yaml", "--check", "bounds"}).out,
              AllOf(HasSubstr("no test of the group small has the upper end of 'a: 1..1000'"),
                    HasSubstr("'generation: 3'")));
  write_problem(tests);
  EXPECT_THAT(judge({"validate", "problem.yaml", "--check", "bounds"}).out,
              AllOf(HasSubstr("no errors\n"), Not(HasSubstr("generation"))));
}

TEST_F(Hardening, BoundsThatCannotFitAreRefusedBeforeAnythingIsBuilt) {
  write("sum.c", "this does not compile");
  for (const char* items : {"{a: 'list(n, int(1, 9))'}", "{repeat: n, each: {x: 'int(1, 9)'}}",
                            "{t: 'tree(n)'}", "{g: 'grid(n, 2, char(\"ab\"))'}"}) {
    write("problem.yaml", fmt::format("input: [{{n: 'int(1, 10^9)'}}, {}]\nreference: sum.c\n", items));
    EXPECT_THAT(judge({"run", "problem.yaml", "sum.c"}).err, HasSubstr("this makes an input of more than"))
        << items;
  }
}

}  // namespace
}  // namespace judge::test
