#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Gen : public CommandTest {
 protected:
  Gen() {
    write("sum.c", kSumInC);
    write_sum_problem(
        "input: [{a: 'int(1, 10^9)', b: 'int(1, 10^9)'}]\nreference: sum.c\ntests: [{group: big, count: 5}]");
  }
};

TEST_F(Gen, WritesTheTestsThatRunUses) {
  const Json tests = judge({"gen", "problem.yaml", "--out", "a/b", "--json"}).json()["tests"];
  ASSERT_EQ(tests.size(), 7U);
  EXPECT_EQ(read("a/b/examples-002.in"), "20 22\n");
  EXPECT_EQ(read("a/b/examples-002.ans"), "42\n");
  const Json shown =
      grade("zero.c", c_program("puts(\"0\");"), {"--test", "big/004"})["tests"][0]["excerpts"];
  EXPECT_EQ(read("a/b/big-004.in"), shown["input"]["lines"][0].get<std::string>() + "\n");
  EXPECT_EQ(read("a/b/big-004.ans"), shown["expected"]["lines"][0].get<std::string>() + "\n");
}

TEST_F(Gen, FreshTestsFollowTheSeed) {
  const auto fresh = [&](const char* seed) {
    EXPECT_EQ(judge({"gen", "problem.yaml", "--out", "o", "--count", "3", "--seed", seed, "--json"})
                  .json()["tests"]
                  .size(),
              3U);
    return read("o/fresh-002.in");
  };
  const std::string first = fresh("1");
  EXPECT_NE(fresh("2"), first);
  EXPECT_EQ(fresh("1"), first);
}

TEST_F(Gen, OverwritesNothingThatItDidNotWrite) {
  write("o/big-005.ans", "mine");
  const Finished refused = judge({"gen", "problem.yaml", "--out", "o"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("o/big-005.ans"));
  EXPECT_EQ(std::distance(fs::directory_iterator(path() / "o"), {}), 1);

  fs::rename(path() / "o/big-005.ans", path() / "o/notes");
  EXPECT_EQ(judge({"gen", "problem.yaml", "--out", "o"}).status, 0);
  write("o/big-001.in", "edited");
  EXPECT_EQ(judge({"gen", "problem.yaml", "--out", "o", "--seed", "9"}).status, 2);
  EXPECT_EQ(read("o/big-001.in"), "edited");
  fs::remove(path() / "o/big-001.in");
  fs::create_symlink("notes", path() / "o/big-001.in");
  EXPECT_EQ(judge({"gen", "problem.yaml", "--out", "o"}).status, 2);
  EXPECT_EQ(read("o/notes"), "mine");
}

using New = CommandTest;

TEST_F(New, MakesAProblemThatWorksAndNeverReplacesOne) {
  const std::string folder = "it's: new";
  ASSERT_EQ(judge({"new", folder}).status, 0);
  EXPECT_EQ(judge({"show", folder, "--json"}).json()["title"], folder);
  EXPECT_EQ(judge({"run", folder, folder + "/solutions/accepted/prefix_sums.cpp"}).status, 0);
  const Json found =
      judge({"stress", folder, folder + "/solutions/wrong_answer/empty_run.cpp", "--json"}).json();
  EXPECT_EQ(found["counterexample"]["input"], "1\n-1\n");

  write(folder + "/problem.yaml", "mine");
  fs::remove(path() / folder / "brute.cpp");
  EXPECT_EQ(judge({"new", folder}).status, 2);
  EXPECT_EQ(read(folder + "/problem.yaml"), "mine");
  EXPECT_FALSE(fs::exists(path() / folder / "brute.cpp"));
}

}  // namespace
}  // namespace judge::test
