// `judge infer`, and the searches that infer their description.

#include <iterator>
#include <numeric>
#include <sstream>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class InferredInput : public CommandTest {
 protected:
  InferredInput() {
    write("c/1.in", "3\n40 -5 30\n");
    write("c/1.ans", "40\n");
    write("c/main.py", "input(); print(max(0, *map(int, input().split())))");
    write("slow.py", kMaximum);
  }

  // Writes an ICPC package with one sample, an accepted solution, and one that is wrong if all numbers are
  // above 50.
  void write_package() const {
    write("p/problem.yaml", "name: Maximum\n");
    write("p/.timelimit", "5\n");
    write("p/data/sample/1.in", "3\n40 5 30\n");
    write("p/data/sample/1.ans", "40\n");
    write("p/submissions/accepted/a.py", kMaximum);
    write("p/submissions/wrong_answer/w.py",
          "input(); a = list(map(int, input().split())); print(max(a) + (min(a) > 50))");
  }

  static constexpr const char* kMaximum = "input(); print(max(map(int, input().split())))";
};

TEST_F(InferredInput, TwoSourcesAndASampleAreEnough) {
  const Json report =
      judge({"stress", "c/main.py", "slow.py", "--seed", "1", "--cases", "200", "--save", "--json"}).json();
  EXPECT_EQ(report["inferred"], "n: int(1, 10); a: list(n, int(-100, 100))");
  const Json& found = report["counterexample"];
  EXPECT_EQ(found["input"], "1\n-1\n");
  EXPECT_EQ(found["unverified"], true);
  EXPECT_EQ(found["guesses"], Json::array({"n >= 1"}));
  EXPECT_THAT(found["saved"], StartsWith("c/unverified-stress-"));
}

TEST_F(InferredInput, ProgramsBesideTheSolutionAreFoundAndNamed) {
  write("c/brute.py", kMaximum);
  const Finished inferred = judge({"stress", "c/main.py", "--seed", "1", "--cases", "200"});
  EXPECT_THAT(inferred.err, HasSubstr("using the brute force c/brute.py"));
  EXPECT_THAT(inferred.out, AllOf(HasSubstr("the search assumed this"), HasSubstr("Unverified")));
  write("c/gen.py", "print(2); print(-7, -8)");
  const Finished generated = judge({"stress", "c/main.py", "--cases", "1", "--json"});
  EXPECT_THAT(generated.err, HasSubstr("using the generator c/gen.py"));
  EXPECT_EQ(generated.json()["counterexample"]["input"], "2\n-7 -8\n");
}

TEST_F(InferredInput, AnInputOnWhichTheReferenceCrashesIsOnlyDoubtful) {
  write("slow.py", std::string("n = int(input()); a = list(map(int, input().split())); a[1]; print(max(a))"));
  const Json report =
      judge({"stress", "c/main.py", "slow.py", "--seed", "1", "--cases", "300", "--json"}).json();
  EXPECT_EQ(report["counterexample"]["input"], "2\n-1 -1\n");
  EXPECT_GT(report["doubtful"]["count"], 0);
  EXPECT_THAT(report["doubtful"]["input"], StartsWith("1\n"));
  write("slow.py", "input(); assert input() == '40 -5 30'; print(40)");
  EXPECT_EQ(judge({"stress", "c/main.py", "slow.py", "--cases", "20"}).status, 3);
}

TEST_F(InferredInput, ATypedDescriptionIsCheckedAndRemembered) {
  const Finished misfit = judge({"stress", "c/main.py", "slow.py", "--input", "n: int(1, 9), k: int(1, 99)"});
  EXPECT_EQ(misfit.status, 2);
  EXPECT_THAT(misfit.err, HasSubstr("--input: the description does not fit the samples: in line 1"));
  const Finished crashed =
      judge({"stress", "c/main.py", "slow.py", "--input", "n: int(3, 3), a: list(n, int(-99, 99))"});
  EXPECT_THAT(crashed.err, AllOf(HasSubstr("--input: the description does not fit"),
                                 HasSubstr("That is probably why the reference")));
  EXPECT_EQ(judge({"stress", "c/main.py", "slow.py", "--infer", "--cases", "1"}).err, "");
  const Strings search{"stress", "c/main.py", "slow.py", "--cases", "20"};
  Strings typed = search;
  typed.insert(typed.end(), {"--input", "n: int(1, 2); list(n, int(1, 9))"});
  EXPECT_EQ(judge(typed).status, 0);
  const Finished again = judge(search);
  EXPECT_EQ(again.status, 0);
  EXPECT_THAT(again.err, HasSubstr("using the --input that you gave last time"));
  write("c/1.in", "2\n-3 -4\n");
  write("c/1.ans", "-3\n");
  EXPECT_THAT(judge(search).out, HasSubstr("the search assumed this"));
}

TEST_F(InferredInput, ASavedDescriptionIsUsedAndNeverReplaced) {
  EXPECT_EQ(judge({"infer", "c/main.py", "--save", "--json"}).json()["saved"], "c/main.input.yaml");
  EXPECT_THAT(judge({"infer", "c/main.py", "--save"}).err, HasSubstr("has a description already"));
  const Json report =
      judge({"stress", "c/main.py", "slow.py", "--seed", "1", "--cases", "200", "--json"}).json();
  EXPECT_EQ(report["inferred"], nullptr);
  EXPECT_EQ(report["counterexample"]["unverified"], false);

  write("f/problem.yaml",
        "statement: 'Input: one integer n (1 <= n <= 77).'\nexamples: [{input: 6, output: 3}]");
  EXPECT_EQ(judge({"infer", "f", "--save"}).status, 0);
  EXPECT_THAT(judge({"show", "f"}).out, HasSubstr("77"));
  EXPECT_THAT(read_file(path() / "f/problem.yaml", kib(4)), EndsWith("input: |\n  n: int(1, 77)\n"));
}

TEST_F(InferredInput, APackagesFindHasPassedItsValidator) {
  write_package();
  write("p/input_validators/v.ctd",
        "INT(2, 9, n) NEWLINE SET(s = 0) REP(n, SPACE) INT(1, 99, a) SET(s = s + a) END NEWLINE ASSERT(s % 5 "
        "== 0)");
  const Json report =
      judge({"hack", "p", "wrong_answer/w.py", "--seed", "1", "--for", "60s", "--json"}).json();
  EXPECT_THAT(report["inferred"], StartsWith("n: int(2, 9); a: list(n, int(1, 99)"));
  EXPECT_EQ(report["counterexample"]["unverified"], false);
  std::istringstream words(report["counterexample"]["input"].get<std::string>().substr(1));
  EXPECT_EQ(std::accumulate(std::istream_iterator<int>(words), {}, 0) % 5, 0);

  EXPECT_EQ(judge({"infer", "p", "--save", "--json"}).json()["saved"], "p/judge/description.yaml");
}

TEST_F(InferredInput, APackagesGeneratorIsRunWithNewSeedsAndItsInputIsShrunk) {
  write_package();
  write("p/generators/g.py", "import sys\nprint(4)\nprint(1, 2, 3, 5000 + int(sys.argv[1]) % 1000)");
  write("p/generators/generators.yaml",
        "solution: /submissions/accepted/a.py\ndata:\n  secret:\n    data:\n      big: g.py {seed}\n");
  write("w.py", "input(); print(min(999, max(map(int, input().split()))))");
  const Json found =
      judge({"stress", "p", "w.py", "--seed", "1", "--cases", "600", "--json"}).json()["counterexample"];
  EXPECT_EQ(found["input"], "1\n1000\n");
}

TEST_F(InferredInput, HardeningMarksWhatNoValidatorHasChecked) {
  write_package();
  write("p/data/secret/1.in", "2\n3 90\n");
  write("p/data/secret/1.ans", "90\n");
  const Finished finished = judge({"validate", "p", "--harden", "--harden-for", "6s", "--save"});
  EXPECT_THAT(finished.out, AllOf(HasSubstr("with the inferred description"),
                                  HasSubstr("p/judge/unverified/unverified-stress-")));
}

TEST_F(InferredInput, AnUnverifiedFindGradesNobody) {
  write("f/problem.yaml", "reference: solve.py\nexamples: [{input: \"3\\n40 -5 30\", output: 40}]");
  write("f/solve.py", kMaximum);
  const Json found = judge({"stress", "f", "c/main.py", "--seed", "1", "--cases", "200", "--save", "--json"})
                         .json()["counterexample"];
  EXPECT_THAT(found["saved"], StartsWith("f/unverified/unverified-stress-"));
  EXPECT_EQ(judge({"run", "f", "c/main.py"}).status, 0);
}

TEST_F(InferredInput, AHugeStatementIsRefused) {
  write("big.txt", std::string(size_t{2} << 20U, 'x'));
  EXPECT_THAT(judge({"infer", "c/main.py", "--statement", "big.txt"}).err,
              HasSubstr("big.txt: it is larger than the limit of 1 MiB"));
}

}  // namespace
}  // namespace judge::test
