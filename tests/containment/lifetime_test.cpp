// What is left when the judge or a launcher is killed, and what happens where a tier is refused.

#include <sched.h>
#include <seccomp.h>

#include <csignal>

#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Lifetime : public InSetting {
 protected:
  Lifetime() { write_sum_problem("limits: {time: 20s}"); }
};

TEST_P(Lifetime, NoProcessOutlivesTheJudge) {
  write("sleep.c", c_program("signal(SIGTERM, SIG_IGN); signal(SIGHUP, SIG_IGN); sleep(40);"));
  for (const int signal : {SIGKILL, SIGINT, SIGTERM}) {
    Started started = start({"run", "problem.yaml", "sleep.c"});
    ASSERT_NE(await_process("solution"), 0);
    ::kill(started.pid(), signal);
    EXPECT_EQ(started.wait().status, 128 + signal);
    EXPECT_TRUE(eventually([&] { return sandboxed_processes().empty(); }));
    // After SIGKILL it takes the next judge to remove the folder.
    EXPECT_EQ(fs::is_empty(path() / "tmp"), signal != SIGKILL);
  }
}

TEST_P(Lifetime, KilledLauncherIsReplacedAndItsTestRunAgain) {
  write("slow.c", c_program(R"(sleep(1); printf("%ld\n", a + b);)"));
  Started started = start({"run", "problem.yaml", "slow.c", "--test", "examples/001"});
  const pid_t solution = await_process("solution");
  ASSERT_NE(solution, 0);
  const std::string status = proc_file(solution, "status");
  const pid_t launcher = std::stoi(status.substr(status.find("PPid:") + 5));
  ASSERT_EQ(proc_file(launcher, "comm"), "judge-launcher\n");
  ::kill(launcher, SIGKILL);
  EXPECT_EQ(started.wait().status, 0);
}

INSTANTIATE_TEST_SUITE_P(In, Lifetime, ::testing::ValuesIn(all_settings()), setting_name);

// As in a default Docker container.
class WithoutNamespaces : public CommandTest {
 protected:
  WithoutNamespaces() {
    write_sum_problem();
    write("sum.c", kSumInC);
    in_child = [] {
      scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
      const scmp_arg_cmp new_user{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
      seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, &new_user);
      seccomp_load(filter);
    };
  }
};

TEST_F(WithoutNamespaces, LandlockIsUsedInstead) {
  if (!machine_offers(Tier::landlock)) GTEST_SKIP() << "this kernel has no Landlock";
  EXPECT_EQ(judge({"run", "problem.yaml", "sum.c", "--json"}).json()["isolation"], "landlock");
  const Finished insisted = judge({"run", "problem.yaml", "sum.c", "--isolation", "namespaces"});
  EXPECT_EQ(insisted.status, 2);
  EXPECT_THAT(insisted.err, HasSubstr("user namespaces are refused"));
}

TEST_F(WithoutNamespaces, AndWithoutLandlockNothingRunsUnlessAskedByName) {
  environment["JUDGE_LANDLOCK_ABI"] = "0";
  const Finished refused = judge({"run", "problem.yaml", "sum.c"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("user namespaces are refused"), HasSubstr("no Landlock")));
  EXPECT_EQ(judge({"doctor"}).status, 2);
  const Finished unconfined = judge({"run", "problem.yaml", "sum.c", "--isolation", "none"});
  EXPECT_EQ(unconfined.status, 0);
  EXPECT_THAT(unconfined.err, HasSubstr("without a sandbox"));
}

}  // namespace
}  // namespace judge::test
