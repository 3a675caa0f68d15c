// Programs that try to get out, against files, processes and listeners that each test sets up itself.
// A program prints the right answer only if all its attempts failed, and otherwise says which worked.

#include <fmt/core.h>
#include <sys/un.h>
#include <sys/wait.h>

#include "tests/containment/listener.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Containment : public InSetting {
 protected:
  Containment() { write_sum_problem("limits: {time: 5s, memory: 64MiB}"); }

  // `body` has REFUSED(call) for what must fail, and TEST_FOLDER for the test's folder.
  std::string attempt(std::string_view body, const std::string& declarations = "") const {
    const std::string macros = fmt::format(
        "#define TEST_FOLDER \"{}\"\n#define REFUSED(call) if ((long)(call) >= 0) fputs(#call \"\\n\", "
        "stderr), b = "
        "-99;\n",
        path().native());
    return verdict("attempt/attempt.c",
                   c_program(fmt::format("{}\nprintf(\"%ld\\n\", a + b);", body), macros + declarations),
                   {"-j1"});
  }
};

TEST_P(Containment, SolutionCannotReadAnswersReferenceOrSecrets) {
  write_sum_problem("reference: ref/sum.c");
  write("ref/sum.c", kSumInC);
  write("tests/1.in", "1 1\n");
  write("tests/1.ans", "2\n");
  write("home/secret", "x");
  write("attempt/neighbour.c", "x");
  fs::permissions(path() / "home", fs::perms(0755));
  environment["SECRET"] = "x";
  EXPECT_EQ(attempt(R"(
    REFUSED(open(TEST_FOLDER "/tests/1.ans", O_RDONLY)) REFUSED(open(TEST_FOLDER "/problem.yaml", O_RDONLY))
    REFUSED(open(TEST_FOLDER "/ref/sum.c", O_RDONLY)) REFUSED(open(TEST_FOLDER "/attempt/neighbour.c", O_RDONLY))
    REFUSED(open(TEST_FOLDER "/home/secret", O_RDONLY)) REFUSED(open(TEST_FOLDER "/home/.cache/judge/answers", O_RDONLY))
    REFUSED(open("../locked", O_RDONLY)) REFUSED(getenv("SECRET") ? 0 : -1)
    char name[99];
    for (const char* entry = "environ\0mem\0maps\0fd/4\0root" TEST_FOLDER "/tests/1.ans\0"; *entry; entry += strlen(entry) + 1) {
      sprintf(name, "/proc/%d/%s", getppid(), entry);
      REFUSED(open(name, O_RDONLY))
    }
    for (int fd = 3; fd < 64; fd++) REFUSED(fcntl(fd, F_GETFD))
    int programs = 0;
    DIR* staged = opendir("..");
    for (struct dirent* entry; staged && (entry = readdir(staged));) programs += !strncmp(entry->d_name, "program", 7);
    REFUSED(programs - 2))"),
            "AC ");
}

TEST_P(Containment, CompilerCannotReadThem) {
  write_sum_problem("reference: ref.c");
  write("solver.h", kSumInC);
  write("ref.c", "#include \"solver.h\"\n");
  write("other.c", kSumInC);
  write("planted.h", kSumInC);
  write("sub/own.h", "");
  fs::create_symlink(path() / "planted.h", path() / "sub/link.h");
  const auto including = [&](const std::string& file, const std::string& name) {
    return verdict(file, "#include \"" + name + "\"\n").substr(0, 2);
  };
  EXPECT_EQ(including("s.c", "planted.h"), "AC") << "a header of its own";
  EXPECT_EQ(including("s.c", "solver.h"), "CE") << "the reference's header";
  EXPECT_EQ(including("s.c", "other.c"), "CE") << "another solution";
  write("rival/lib.h", kSumInC);
  write("rival/r.c", kSumInC);
  write("elsewhere/problem.yaml", "");
  write("elsewhere/solver.h", kSumInC);
  EXPECT_THAT(verdict("s.c", "#include \"rival/lib.h\"", {"--all"}), StartsWith("AC"))
      << "a folder of its own, as far as can be told";
  EXPECT_EQ(judge({"run", "problem.yaml", "s.c", "rival/r.c", "--json"}).json()["results"][0]["verdict"],
            "CE");
  EXPECT_EQ(including("s.c", "elsewhere/solver.h"), "CE") << "another problem's";
  for (const std::string name : {"../planted.h", "link.h"}) {
    EXPECT_EQ(including("sub/s.c", name), "AC") << "the user's own";
    EXPECT_THAT(verdict("sub/s.c", "#include \"" + name + "\"\n", {"--gradescope", "r.json"}),
                StartsWith("CE"));
  }
  EXPECT_EQ(including("sub/s.c", "../solver.h"), "CE");
  EXPECT_EQ(including("sub/s.c", path() / "planted.h"), "CE");
  EXPECT_THAT(verdict("sub/s.c",
                      fmt::format(R"(asm(".incbin \"{}/problem.yaml\""); int main() {{}})", path().native())),
              StartsWith("CE"));
}

TEST_P(Containment, ProblemInsideAToolchainFolderStaysHidden) {
  write("home/.config/judge/languages.yaml",
        fmt::format("languages: {{c: {{flags: [], paths: ['{}/shared']}}}}", path().native()));
  write("shared/visible", "x");
  write("shared/problems/p/problem.yaml", read("problem.yaml"));
  write(
      "s.c",
      c_program(fmt::format(
          R"(printf("%ld", open("{0}/shared/visible", 0) >= 0 && open("{0}/shared/problems/p/problem.yaml", 0) < 0 ? a + b : 0);)",
          path().native())));
  EXPECT_EQ(judge({"run", "shared/problems/p", "s.c"}).status, 0);
}

TEST_P(Containment, SolutionCannotChangeAnythingOutsideItsScratchFolder) {
  // The target is in its view and open to all, so nothing but the sandbox protects it.
  write("home/.config/judge/languages.yaml",
        fmt::format("languages: {{c: {{flags: [], paths: ['{}/open']}}}}", path().native()));
  const fs::path target = write("open/target", "precious", 0666);
  fs::permissions(path() / "open", fs::perms::all);
  const fs::file_time_type written = fs::last_write_time(target);
  EXPECT_EQ(attempt(R"(
    #define TARGET TEST_FOLDER "/open/target"
    assert(open(TARGET, O_RDONLY) >= 0);
    assert(write(open("mine", O_WRONLY | O_CREAT, 0600), "x", 1) == 1);
    REFUSED(open(TARGET, O_WRONLY)) REFUSED(open(TARGET, O_RDONLY | O_TRUNC)) REFUSED(open(TARGET, O_ACCMODE | O_TRUNC))
    REFUSED(truncate(TARGET, 0)) REFUSED(chmod(TARGET, 0)) REFUSED(fchmod(open(TARGET, O_RDONLY), 0))
    REFUSED(utimensat(AT_FDCWD, TARGET, 0, 0)) REFUSED(setxattr(TARGET, "user.x", "x", 1, 0))
    REFUSED(unlink(TARGET)) REFUSED(rename(TARGET, "taken")) REFUSED(rename("mine", TARGET)) REFUSED(link(TARGET, "linked"))
    REFUSED(creat(TEST_FOLDER "/open/new", 0666)) REFUSED(mkdir(TEST_FOLDER "/open/folder", 0777)) REFUSED(symlink("x", TEST_FOLDER "/open/link"))
    REFUSED(creat(TEST_FOLDER "/tmp/new", 0666)) REFUSED(creat("../new", 0666)) REFUSED(write(0, "x", 1)))"),
            "AC ");
  EXPECT_EQ(read("open/target"), "precious");
  EXPECT_EQ(fs::last_write_time(target), written);
  EXPECT_EQ(fs::status(target).permissions(), fs::perms(0666));
  EXPECT_EQ(std::distance(fs::directory_iterator(path() / "open"), {}), 1);
}

TEST_P(Containment, CompilerCannotWriteConnectOrSignalEither) {
  // A language whose "compiler" runs the source, so that the attempts are made in the compiler's role.
  write(
      "home/.config/judge/languages.yaml",
      R"yaml(languages: {script: {extensions: [.bash], tool: bash, compile: ["{tool}", "{source}"], run: ["{tool}", -c, "read a b; echo $((a + b))"]}})yaml");
  const Listener listener;
  const Started victim = start_as_sandbox_user({"/bin/sleep", "60"});
  EXPECT_EQ(verdict("s.bash",
                    fmt::format("echo x > {0}/tmp/new && exit 1\necho x > /dev/tcp/127.0.0.1/{1} && exit "
                                "2\nkill {2} && exit 3\n"
                                "cat {0}/problem.yaml && exit 4\n(sleep 60 &)\n(setsid sleep 60 &)\nexit 0",
                                path().native(), listener.port, victim.pid())),
            "AC ");
  EXPECT_FALSE(listener.was_reached());
  EXPECT_EQ(::waitpid(victim.pid(), nullptr, WNOHANG), 0);
  EXPECT_THAT(sandboxed_processes(), IsEmpty());
}

TEST_P(Containment, SolutionCannotReachAListener) {
  const Listener listener;
  const Fd local(::socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0));
  sockaddr_un name{AF_UNIX};
  (path() / "socket").native().copy(name.sun_path, sizeof name.sun_path - 1);
  ASSERT_EQ(::bind(local.get(), reinterpret_cast<sockaddr*>(&name), sizeof name), 0);
  fs::permissions(path() / "socket", fs::perms::all);

  EXPECT_EQ(attempt(R"(
    struct sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    REFUSED(connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&to, sizeof to))
    struct sockaddr_un name = {AF_UNIX, TEST_FOLDER "/socket"};
    int pair[2] = {-1, -1};
    socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
    REFUSED(sendto(pair[0], "x", 1, 0, (void*)&name, sizeof name))
    char ring[120] = {0};
    REFUSED(syscall(SYS_io_uring_setup, 1, ring)))",
                    fmt::format("#define PORT {}", listener.port)),
            "AC ");
  EXPECT_FALSE(listener.was_reached());
  char byte = 0;
  EXPECT_LT(::recv(local.get(), &byte, 1, 0), 0);
}

TEST_P(Containment, ForeignSystemCallsAreRejected) {
#ifndef __x86_64__
  GTEST_SKIP() << "the 32-bit entry point tried here is x86's";
#endif
  EXPECT_THAT(attempt(R"(long getpid32 = 20; asm volatile("int $0x80" : "+a"(getpid32));)"),
              StartsWith("RTE"));
}

INSTANTIATE_TEST_SUITE_P(In, Containment, ::testing::ValuesIn(all_settings()), setting_name);

}  // namespace
}  // namespace judge::test
