// One team or one fault of the machine must not spoil the server for the others.

#include "tests/helpers/small_disk.h"
#include "tests/serve/service_checks.h"

namespace judge::test {
namespace {

using SharedServer = ServiceChecksIn<Classroom>;

TEST_F(SharedServer, AMendedGraderCountsOnlyAfterAReload) {
  use_a_grader();
  serve();
  expect_a_mended_grader_to_count_only_after_a_reload();
}

TEST_F(SharedServer, AQuickSolutionOvertakesSleepers) {
  serve({"-j", "1"});
  expect_a_quick_solution_to_overtake_sleepers();
}

TEST_F(SharedServer, RunsAreJobsToo) {
  serve();
  expect_runs_to_work();
}

TEST_F(SharedServer, AHugeProgramIsRefusedAndOneTeamsBuildsKeepToTheirShareOfTheCache) {
  use_own_cache();
  serve();
  WebClient ann = as("ann");
  const auto with_table = [](int mebibytes) {
    return c_program(R"(printf("%ld\n", a + b + table[a]);)",
                     fmt::format("char table[{} << 20] = {{1}};", mebibytes));
  };
  EXPECT_EQ(judged(ann, with_table(100)), "CE");
  EXPECT_THAT(ann.get("/submissions/1").body, HasSubstr("larger than 64 MiB"));
  for (const int size : {20, 21, 22})
    EXPECT_THAT(ann.post("/problems/sum/run", {{"language", "", "c"}, {"source", "", with_table(size)}}).body,
                HasSubstr("accepted"));
  uintmax_t cached = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(path() / "home/.cache/judge/builds"))
    cached += entry.file_size();
  EXPECT_LT(cached, mib(34).bytes);
}

TEST_F(SharedServer, StalledUploadsMakeWayForAnotherTeam) {
  serve();
  const std::string cookie = as("ann").cookie;
  const std::string most(1'000'000, 'x');
  std::vector<Fd> stalled;
  stalled.reserve(67);
  for (int count = 0; count < 67; ++count)
    stalled.push_back(send_raw(
        site_port(),
        fmt::format(
            "POST /problems/sum/run HTTP/1.1\r\nHost: a\r\nCookie: {}\r\nContent-Length: {}\r\n\r\n{}",
            cookie, most.size() + 1, most)));
  WebClient bob = as("bob");
  EXPECT_EQ(judged(bob, sum_with() + "//" + std::string(400'000, 'x')), "AC");
}

TEST_F(SharedServer, JobsWaitForAFullTemporaryDiskAndGetNoJudgeError) {
  const SmallDisk disk(path() / "disk");
  if (!disk.mounted) GTEST_SKIP() << "no file system can be mounted here";
  // Root takes a temporary folder only if the user that runs solutions can reach it.
  fs::permissions(path(), fs::perms::others_exec, fs::perm_options::add);
  environment["TMPDIR"] = path() / "disk";
  serve({"-j", "1"});
  WebClient ann = as("ann");
  WebClient admin = as("admin");
  ASSERT_EQ(judged(ann, sum_with()), "AC");
  disk.leave_free({});
  for (const char* statement : {"a += 0;", "b += 0;"}) ann.submit("sum", sum_with(statement));
  EXPECT_TRUE(shows(admin, "/jury", "judging is paused until this is fixed"));
  fs::remove(path() / "disk/ballast");
  for (const char* id : {"1", "2", "3"}) EXPECT_EQ(verdict_of(ann, id), "AC");
  site.reset();
}

TEST_F(SharedServer, ATemporaryFolderThatIsClearedOutIsMadeAgain) {
  edit("c/problems/sum/problem.yaml", "reference:", "checker: checker.c\nreference:");
  write("c/problems/sum/checker.c", "int main() { return 0; }");
  serve();
  WebClient ann = as("ann");
  EXPECT_EQ(judged(ann, sum_with()), "AC");
  for (const std::string& name : visible_names(path() / "tmp")) fs::remove_all(path() / "tmp" / name);
  EXPECT_EQ(judged(ann, sum_with("a++;")), "AC");
}

}  // namespace
}  // namespace judge::test
