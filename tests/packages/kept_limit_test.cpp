// A class that is graded on a package which states no time limit.

#include "tests/helpers/old_store.h"
#include "tests/packages/packaging.h"

namespace judge::test {
namespace {

class KeptLimit : public Icpc {
 protected:
  // The accepted solution is as slow as the language's settings say, which stands in for a busy machine.
  KeptLimit() {
    fs::remove(path() / "p/.timelimit");
    put("submissions/accepted/a.c", adding("while (a == 1 && clock() < PACE * 1000);"));
    write("class/student.py", "print(sum(map(int, input().split())))\n");
    set_pace(0);
  }

  void set_pace(int milliseconds) const {
    write("home/.config/judge/languages.yaml",
          fmt::format("languages: {{c: {{flags: [-DPACE={}]}}}}", milliseconds));
  }

  // The limit in milliseconds, and how many submissions were judged.
  std::pair<int, int> grade_into(const std::string& out) {
    const Finished finished = judge({"grade", "p", "--submissions", "class", "--out", out, "--json"});
    complaints = finished.err;
    return {finished.json()["problems"][0]["limits"]["time_ms"], finished.json()["judged"]};
  }

  std::string complaints;
};

TEST_F(KeptLimit, HoldsUntilWhatItWasDerivedFromChangesAndThenIsAnnounced) {
  EXPECT_EQ(grade_into("out"), std::pair(1000, 1));
  set_pace(300);
  EXPECT_EQ(grade_into("another"), std::pair(2000, 1));
  EXPECT_EQ(grade_into("out"), std::pair(1000, 0));
  EXPECT_EQ(complaints, "");
  add_test("secret/4", 4);
  EXPECT_EQ(grade_into("out"), std::pair(2000, 1));
  EXPECT_THAT(complaints, HasSubstr("goes from 1 s to 2 s"));
}

TEST_F(KeptLimit, IsNeverOneThatWasStated) {
  put(".timelimit", "2\n");
  EXPECT_EQ(grade_into("out"), std::pair(2000, 1));
  fs::remove(path() / "p/.timelimit");
  EXPECT_EQ(grade_into("out"), std::pair(1000, 1));
  EXPECT_EQ(complaints, "");
}

TEST_F(KeptLimit, IsNeverTheOneForWantOfASolution) {
  fs::rename(path() / "p/submissions", path() / "later");
  EXPECT_EQ(grade_into("out"), std::pair(10'000, 1));
  make_store_of_version_1(path() / "out");
  fs::rename(path() / "later", path() / "p/submissions");
  EXPECT_EQ(grade_into("out"), std::pair(1000, 1));
}

}  // namespace
}  // namespace judge::test
