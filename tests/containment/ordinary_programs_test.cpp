// What the sandbox allows because honest programs do it, and what it says about the rest.

#include <fmt/core.h>

#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class OrdinaryPrograms : public InSetting {
 protected:
  OrdinaryPrograms() { write_sum_problem("limits: {memory: 64MiB}\n"); }

  std::string in_c(std::string_view body) const { return verdict("a.c", c_program(body)); }
};

TEST_P(OrdinaryPrograms, TemporaryFilesZerosAndSharedPages) {
  EXPECT_EQ(in_c(R"(FILE* file = tmpfile();
    fprintf(file, "%ld", a); rewind(file); assert(fscanf(file, "%ld", &a) == 1);
    int zero = open("/dev/zero", O_RDWR);
    char byte = 1;
    assert(read(zero, &byte, 1) == 1 && byte == 0);
    for (int round = 0; round < 12; round++) {
      char* pages = mmap(0, 40 << 20, PROT_READ | PROT_WRITE, (round % 3 ? MAP_SHARED : MAP_PRIVATE) | (round % 2 ? MAP_ANONYMOUS : 0), zero, 0);
      memset(pages, 1, 40 << 20);
      munmap(pages, 40 << 20);
    }
    printf("%ld\n", a + b);)"),
            "AC ");
}

TEST_P(OrdinaryPrograms, StandardOutputGoesOnWhereItWas) {
  write("problem.yaml", "examples: [{input: 1 2, output: a b c d e}]\n");
  EXPECT_EQ(in_c(R"(puts("a"); fflush(stdout);
    FILE* again = fopen("/dev/stdout", "w"); fputs("b ", again); fclose(again);
    again = fopen("/dev/fd/1", "w"); ftruncate(fileno(again), 0); rewind(again); fputs("c ", again); fclose(again);
    puts("d"); freopen("/dev/stdout", "w", stdout); puts("e");
    freopen("aside", "w", stdout); again = fopen("/dev/stdout", "w"); fputs("f", again);)"),
            "AC ");
}

TEST_P(OrdinaryPrograms, RubyTrustsTheTemporaryFolder) {
  EXPECT_EQ(verdict("a.rb", "require 'tempfile'\nTempfile.new.close\nputs gets.split.sum(&:to_i)\n"), "AC ");
}

TEST_P(OrdinaryPrograms, ARefusalIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"return fork() < 0;", "start a new process"},
      {R"(system("true");)", "start a new process"},
      {"return socket(AF_INET, SOCK_STREAM, 0) < 0;", "use the network"},
      {R"(return memfd_create("x", 0) < 0;)", "share memory"},
      {fmt::format(R"(fputs("x", fopen("{}/tmp/x", "w"));)", path().native()),
       "write outside its working folder"},
      {R"(return symlink("a", "b") < 0;)", "make a link"}};
  for (const auto& [body, refused] : cases)
    EXPECT_THAT(in_c(body), HasSubstr("; the sandbox refused to let it " + refused));
  EXPECT_EQ(in_c(R"(fork(); printf("%ld\n", a + b);)"), "AC ");
  EXPECT_THAT(in_c(R"(fopen("own", "w"); fopen("/dev/null", "w");)"), Not(HasSubstr("sandbox")));
}

TEST_P(OrdinaryPrograms, OnlyTheExpectedFileIsReadOfWhatIsLeft) {
  write("p/problem.xml", R"(<problem><judging input-file="in" output-file="out"><testset name="tests">
    <time-limit>2000</time-limit><memory-limit>33554432</memory-limit><test-count>1</test-count>
    <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
    </testset></judging></problem>)");
  write("p/1", "1 2\n");
  write("p/1.a", "3\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(mkdir("feedback", 0700); ftruncate(creat("feedback/a", 0600), 60 << 20); mkdir("feedback/b", 0); write(creat("out", 0600), "3", 1);)",
       "AC"},
      {R"(mkdir("out", 0700);)", "WA"},
      {R"(ftruncate(creat("out", 0600), 60 << 20);)", "WA"}};
  for (const auto& [body, wanted] : cases) {
    write("a.c",
          "#include <fcntl.h>\n#include <sys/stat.h>\n#include <unistd.h>\nint main() { " + body + " }\n");
    EXPECT_EQ(judge({"run", "p", "a.c", "--json"}).json()["results"][0]["verdict"], wanted) << body;
  }
}

INSTANTIATE_TEST_SUITE_P(In, OrdinaryPrograms, ::testing::ValuesIn(all_settings()), setting_name);

}  // namespace
}  // namespace judge::test
