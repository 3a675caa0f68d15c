// Kernels that imitate Linux, such as gVisor, simulated by refusing the calls that they lack.

#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/syscall.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class UnfitKernel : public CommandTest {
 protected:
  UnfitKernel() {
    write_sum_problem();
    write("sum.py", "print(sum(map(int, input().split())))");
  }

  // gVisor has no Landlock, and its seccomp knows one operation and one flag. Older releases have no pidfds.
  void imitate_gvisor(bool has_pidfds) {
    in_child = [has_pidfds] {
      scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
      const auto refuse = [&](int system_call, const scmp_arg_cmp& condition) {
        seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EINVAL), system_call, 1, &condition);
      };
      seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SYS_landlock_create_ruleset, 0);
      refuse(SCMP_SYS(seccomp), {0, SCMP_CMP_NE, SECCOMP_SET_MODE_FILTER, 0});
      refuse(SCMP_SYS(seccomp), {1, SCMP_CMP_GT, SECCOMP_FILTER_FLAG_TSYNC, 0});
      if (!has_pidfds) refuse(SCMP_SYS(clone), {0, SCMP_CMP_MASKED_EQ, CLONE_PIDFD, CLONE_PIDFD});
      seccomp_load(filter);
    };
  }
};

TEST_F(UnfitKernel, EveryCommandSaysThatNoSandboxCanWorkAndGivesNoVerdict) {
  imitate_gvisor(true);
  write("class/ada/sum.py", read("sum.py"));
  const auto says_so = AllOf(HasSubstr("the sandbox cannot work on this system at all"), HasSubstr("gVisor"),
                             HasSubstr("--isolation none"));
  for (const Strings& command : {Strings{"run", "problem.yaml", "sum.py"},
                                 {"run", "problem.yaml", "sum.py", "--isolation", "landlock"},
                                 {"validate", "problem.yaml"},
                                 {"grade", "problem.yaml", "--submissions", "class", "--out", "graded"}}) {
    const Finished refused = judge(command);
    EXPECT_EQ(refused.status, 2) << command.front();
    EXPECT_THAT(refused.err, says_so);
    EXPECT_EQ(refused.out, "");
  }
  const Finished checkup = judge({"doctor"});
  EXPECT_EQ(checkup.status, 2);
  EXPECT_THAT(checkup.out, says_so);
  EXPECT_THAT(verdict("sum.py", read("sum.py"), {"--isolation", "none"}), StartsWith("AC"));
}

TEST_F(UnfitKernel, WithoutPidfdsNothingRunsEvenUnconfined) {
  imitate_gvisor(false);
  EXPECT_THAT(judge({"run", "problem.yaml", "sum.py"}).err,
              AllOf(HasSubstr("cannot work on this system"), Not(HasSubstr("--isolation none"))));
  const Finished unconfined = judge({"run", "problem.yaml", "sum.py", "--isolation", "none"});
  EXPECT_EQ(unconfined.status, 2);
  EXPECT_THAT(unconfined.err, HasSubstr("no pidfd"));
}

}  // namespace
}  // namespace judge::test
