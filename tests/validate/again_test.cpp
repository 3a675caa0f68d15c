#include "tests/validate/validating.h"

namespace judge::test {
namespace {

class ValidatingAgain : public Validating {
 protected:
  ValidatingAgain() {
    write("solutions/accepted/a.c", summing());
    write_problem("brute: brute.py\ntests: [{count: 4}]",
                  "input: [{n: 'int(1, 2)'}, {a: 'list(n, int(1, 2))'}]\n");
  }

  Strings reused(Strings more = {}) {
    more.insert(more.begin(), {"validate", "problem.yaml", "--json"});
    report = judge(more).json()["problems"][0];
    Strings names;
    for (const Json& check : report["checks"]) {
      if (check["reused"]) names.push_back(check["check"]);
    }
    return names;
  }
};

TEST_F(ValidatingAgain, ReusesWhatPassedUnlessItIsAskedForByName) {
  EXPECT_THAT(reused(), IsEmpty());
  const Json first = report;
  EXPECT_THAT(reused(), ::testing::IsSupersetOf({"bounds", "checker", "brute", "sanitizers", "determinism"}));
  EXPECT_EQ(report["findings"], first["findings"]);
  EXPECT_EQ(report["enumerated"], 6);
  EXPECT_THAT(reused(), AllOf(Not(::testing::Contains("solutions")), Not(::testing::Contains("time-limit"))));
  EXPECT_THAT(judge({"validate", "problem.yaml"}).out, HasSubstr("all 6 (reused)\n"));
  EXPECT_THAT(reused({"--check", "brute"}), IsEmpty());
  EXPECT_THAT(reused({"--seed", "1"}), IsEmpty());
}

TEST_F(ValidatingAgain, FindsTheFaultOfAChangedProgramEachTime) {
  EXPECT_THAT(reused(), IsEmpty());
  write("brute.py", "print(1)\n");
  for (int time = 0; time < 2; ++time) {
    EXPECT_THAT(reused(), Not(::testing::Contains("brute")));
    EXPECT_EQ(report["ok"], false);
  }
}

}  // namespace
}  // namespace judge::test
