// The server's secret seeds, and copies of its store.

#include "tests/helpers/zip.h"
#include "tests/serve/serving.h"

namespace judge::test {
namespace {

using ServerStore = Serving;

TEST_F(ServerStore, KeepsItsTestsAndAPlainCopyHasEverySubmission) {
  write("c/problems/sum/problem.yaml", "input: [{a: 'int(0, 9)', b: 'int(0, 9)'}]\nreference: reference.c\n");
  serve();
  const std::string seed = read("c/problems/sum/problem.seed");
  WebClient ann = as("ann");
  ASSERT_EQ(judged(ann, sum_with()), "AC");
  for (const char* file : {"data/results.sqlite", "data/results.sqlite-wal"})
    EXPECT_EQ(fs::status(path() / file).permissions() & (fs::perms::group_all | fs::perms::others_all),
              fs::perms::none);
  const std::string copy = read("data/results.sqlite");
  site.reset();
  fs::remove_all(path() / "data");
  fs::remove(path() / "c/problems/sum/problem.seed");
  write("data/results.sqlite", copy);
  serve();
  EXPECT_EQ(as("admin").get(kApi + "/judgements").json().size(), 1U);
  EXPECT_EQ(read("c/problems/sum/problem.seed"), seed);
  serve({"--new-tests"});
  EXPECT_NE(read("c/problems/sum/problem.seed"), seed);
}

TEST_F(ServerStore, APolicyWithTwoEntriesForOneStudentIsRefused) {
  write("c/roster.csv", "name,login\nAnn Ash,ann\n");
  write("c/policy.yaml", "students:\n  ann: {deadline: 2999-01-01}\n  Ann Ash: {note: Hello}\n");
  EXPECT_THAT(error_of([&] { serve(); }), HasSubstr("policy.yaml:3:3: line 2 is about the same student"));
}

TEST_F(ServerStore, KeepsTheSecretOfAZippedContest) {
  const std::string problem = "input: [{a: 'int(0, 9)', b: 'int(0, 9)'}]\nreference: reference.c\n";
  fs::remove_all(path() / "c");
  write("c", zip_of({{"contest.yaml", "duration: 5:00:00\n"},
                     {"problems/sum/problem.yaml", problem},
                     {"problems/sum/reference.c", std::string(kSumInC)}}));
  serve();
  const std::string seed = read("data/seeds/sum.seed");
  EXPECT_THAT(site->complaints(), Not(HasSubstr("is saved in")));
  serve();
  EXPECT_EQ(read("data/seeds/sum.seed"), seed);
}

}  // namespace
}  // namespace judge::test
