// The judge with a delegated cgroup v2. These write to cgroups, so they run only in the virtual machine that
// scripts/test-cgroup boots.

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <csignal>

#include "judge/core/sandbox/delegation.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

const fs::path kRoot = "/sys/fs/cgroup";

class InCgroup : public InSetting {
 protected:
  void SetUp() override {
    if (!contains(read_kernel_file("/proc/cmdline"), "judge_guest"))
      GTEST_SKIP() << "this is not the guest of scripts/test-cgroup";
    InSetting::SetUp();
    ASSERT_TRUE(write_control(kRoot / "cgroup.subtree_control", "+memory +pids"));
    group = kRoot / path().filename();
    ASSERT_EQ(::mkdir(group.c_str(), 0755), 0);
    // Opened by root, so that the judge's process can join whoever it has become.
    entrance_ = Fd(::open((group / "cgroup.procs").c_str(), O_WRONLY | O_CLOEXEC));
    in_child = [this] {
      if (!write_all(entrance_.get(), "0")) ::_exit(126);
    };
    write("problem.yaml",
          "limits: {time: 60s, memory: 16MiB, output: 1MiB}\nexamples: [{input: 1 2, output: 3}]");
    // Emulation is slow.
    write("home/.config/judge/languages.yaml", "languages: {c: {compile_time: 300s}}");
    write("sum.c", kSumInC);
  }

  // As systemd does for root, and as is done by hand for a user.
  void delegate() const {
    if (GetParam().as_root) {
      ASSERT_EQ(::setxattr(group.c_str(), "trusted.delegate", "1", 1, 0), 0);
      return;
    }
    struct stat owner {};
    ASSERT_EQ(::stat(path().c_str(), &owner), 0);
    for (const char* name : {"", "cgroup.procs", "cgroup.subtree_control", "cgroup.threads"})
      ASSERT_EQ(::chown((group / name).c_str(), owner.st_uid, owner.st_gid), 0);
  }

  // The judge, and its solution.
  std::pair<Started, pid_t> start_sleeper() const {
    write("sleep.c", c_program("sleep(100);"));
    Started started = start({"run", "problem.yaml", "sleep.c"});
    pid_t solution = 0;
    while (solution == 0 && started.is_running()) solution = await_process("solution");
    return {std::move(started), solution};
  }

  [[nodiscard]] fs::path cgroup_of(pid_t pid) const {
    return kRoot / trim(proc_file(pid, "cgroup").substr(4));
  }
  [[nodiscard]] std::string control(const char* name) const { return read_kernel_file(group / name); }
  void expect_as_it_was() const {
    EXPECT_THAT(control("cgroup.stat"), StartsWith("nr_descendants 0\n"));
    EXPECT_EQ(trim(control("cgroup.subtree_control")), "");
  }

  fs::path group;

 private:
  Fd entrance_;
};

TEST_P(InCgroup, OneThatWasNotDelegatedIsLeftAlone) {
  auto [started, solution] = start_sleeper();
  EXPECT_EQ(cgroup_of(solution), group);
  expect_as_it_was();
  ::kill(started.pid(), SIGTERM);
  started.wait();

  delegate();
  const Started neighbour({"/bin/sleep", "100"}, {}, in_child);
  ASSERT_TRUE(eventually([&] { return !control("cgroup.procs").empty(); }));
  environment["JUDGE_CGROUP"] = "own";
  const Finished refused = judge({"run", "problem.yaml", "sum.c"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("has other processes in it"));
  expect_as_it_was();
}

TEST_P(InCgroup, RunsGetCeilingsAndAKilledJudgeIsCleanedUpAfter) {
  delegate();
  auto interrupted = start_sleeper().first;
  ::kill(interrupted.pid(), SIGINT);
  interrupted.wait();
  expect_as_it_was();

  auto [started, solution] = start_sleeper();
  const fs::path own = cgroup_of(solution);
  EXPECT_EQ(own.parent_path(), group);
  EXPECT_EQ(read_kernel_file(own / "memory.max"), fmt::format("{}\n", mib(16 + 1 + 16).bytes));
  EXPECT_EQ(read_kernel_file(own / "pids.max"), "512\n");
  ::kill(started.pid(), SIGKILL);
  started.wait();
  ASSERT_TRUE(eventually([&] { return contains(control("cgroup.events"), "populated 0"); }));

  // It now hands its controllers down, and so can hold no process. A judge beside it can still be given it.
  if (!GetParam().as_root) return;
  in_child = [] {};
  environment["JUDGE_CGROUP"] = group;
  EXPECT_EQ(judge({"run", "problem.yaml", "sum.c"}).status, 0);
  EXPECT_THAT(control("cgroup.stat"), StartsWith("nr_descendants 0\n"));
}

TEST_P(InCgroup, MemoryThatTheWatchdogCannotSeeIsStopped) {
  // Its resident set and its sockets' buffers are each within the limit.
  write("problem.yaml",
        "limits: {time: 60s, memory: 4MiB, output: 1KiB}\nexamples: [{input: 1 2, output: 3}]");
  ASSERT_TRUE(write_control("/proc/sys/net/core/wmem_default", "4000000"));
  write("hide.c", c_program(R"(
    static char block[1 << 14];
    for (int ends[2]; socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0;)
      while (write(ends[0], block, sizeof block) > 0);
    printf("%ld\n", a + b);)"));
  const auto verdicts = [&] {
    const Json results =
        judge({"run", "problem.yaml", "hide.c", "sum.c", "--json", "-j1"}).json().at("results");
    return results[0]["verdict"].get<std::string>() + " " + results[1]["verdict"].get<std::string>();
  };
  EXPECT_EQ(verdicts(), "AC AC") << "without the cgroup";
  delegate();
  EXPECT_EQ(verdicts(), "MLE AC");
  expect_as_it_was();
}

TEST_P(InCgroup, VerdictsAreTheSameAsWithout) {
  delegate();
  std::string problem = "limits: {time: 60s, memory: 16MiB, output: 24MiB}\nexamples:\n";
  for (const int deed : {1, 0, 2, 3, 4, 4, 4, 0})
    problem += fmt::format("- {{input: {0} 0, output: {0}}}\n", deed);
  write("problem.yaml", problem);
  write("deeds.c", c_program(R"(
    static char block[1 << 20];
    memset(block, ' ', sizeof block);
    if (a == 1) mmap(0, 200 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (a == 2) for (int i = 0; i < 200; i++) write(1, block, sizeof block);
    if (a == 3) { pthread_t t; for (int i = 0; i < 600; i++) pthread_create(&t, &small, (void*)pause, 0); sleep(30); }
    if (a == 4) for (int i = 0; i < 23; i++) write(1, block, sizeof block);
    printf("%ld\n", a);)",
                             R"(
    pthread_attr_t small;
    __attribute__((constructor)) void set(void) { pthread_attr_init(&small); pthread_attr_setstacksize(&small, 1 << 16); })"));
  const Json result =
      judge({"run", "problem.yaml", "deeds.c", "--json", "--all", "-j1"}).json().at("results")[0];
  Strings verdicts;
  for (const Json& test : result["tests"]) verdicts.push_back(test["verdict"]);
  EXPECT_THAT(verdicts, ElementsAre("MLE", "AC", "OLE", "RTE", "AC", "AC", "AC", "AC")) << result["message"];
  expect_as_it_was();
}

TEST_P(InCgroup, AKilledLaunchersOrphansAreKilledToo) {
  delegate();
  // Its compiler leaves a process behind each time, and takes a while.
  write(
      "home/.config/judge/languages.yaml",
      R"yaml(languages: {script: {extensions: [.bash], tool: bash, compile: ["{tool}", "{source}"], run: ["{tool}", -c, "echo 3"]}})yaml");
  write("s.bash", "timeout --foreground 500 tail -f /dev/null &\nsleep 8\n");
  Started started = start({"run", "problem.yaml", "s.bash"});
  const pid_t orphan = await_process("tail");
  ASSERT_NE(orphan, 0);
  const std::string members = read_kernel_file(cgroup_of(orphan) / "cgroup.procs");
  for (const std::string_view member : split_lines(members)) {
    const pid_t pid = std::stoi(std::string(member));
    if (proc_file(pid, "comm") == "judge-launcher\n") ::kill(pid, SIGKILL);
  }
  EXPECT_EQ(started.wait().status, 0);
  EXPECT_THAT(sandboxed_processes(), IsEmpty());
  expect_as_it_was();
}

INSTANTIATE_TEST_SUITE_P(In, InCgroup,
                         ::testing::Values(Setting{"namespaces", "", false}, Setting{"landlock", "", true}),
                         setting_name);

}  // namespace
}  // namespace judge::test
