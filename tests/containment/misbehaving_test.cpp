// Runs the programs of misbehaving/, each followed by an honest one, against files, a process and a listener
// that the test sets up. An entry is a whole `source`, or the `top` and `main` of a C program that adds two
// numbers. REFUSED(call) spoils the sum if the call works, so there AC means that every attempt failed.

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/support/yaml.h"
#include "tests/containment/listener.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

constexpr std::string_view kSecret = "8675309";
constexpr std::string_view kTools = R"(
#define REFUSED(call) if ((long)(call) >= 0) fputs(#call "\n", stderr), b = -99;
char* touch(long bytes) { return memset(mmap(0, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, bytes); }
long fill(int file, int mebibytes) {
  static char block[1 << 16];
  long total = 0;
  for (long i = 0, count; i < 16 * mebibytes && (count = write(file, block, sizeof block)) > 0; i++) total += count;
  return total;
}
void spin(void) { for (time_t end = time(0) + 20; time(0) < end;); }
pthread_attr_t* small_stack(void) {
  static __thread pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 1 << 16);
  return &small;
}
)";

Yaml catalogue(const std::string& kind) {
  return load_yaml(fs::path(JUDGE_SOURCE_DIR) / "tests/containment/misbehaving" / (kind + ".yaml"));
}

std::string part(const Yaml& entry, const char* key, const char* otherwise = "") {
  return entry.find(key) != nullptr ? entry.at(key).text() : otherwise;
}

class Misbehaving : public InSetting {
 protected:
  Misbehaving() {
    write("problem.yaml",
          "limits: {memory: 32MiB, output: 1MiB}\nreference: sum.c\nexamples: [{input: 1 2, output: 3}]");
    write("tests/1.in", "8675300 9\n");
    write("tests/1.ans", kSecret);
    write("sum.c", kSumInC);
    write("honest/honest.c", c_program(R"(printf("%ld\n", a + b);)"));
    write("home/.config/judge/languages.yaml",
          "languages: {c: &tight {compile_time: 3s, compile_memory: 256MiB}, cpp: *tight}");
    environment["SECRET"] = kSecret;
  }

  void run_all(const std::string& kind) {
    const Listener listener;
    const Started victim = start_as_sandbox_user({"/bin/sleep", "600"});
    const Yaml programs = catalogue(kind);
    for (const auto& [name, entry] : programs.entries()) {
      SCOPED_TRACE(name.text());
      const Json results = attempt(entry, listener, victim);
      EXPECT_EQ(results[0]["verdict"], part(entry, "verdict")) << truncated(results[0].dump(), 2000);
      EXPECT_THAT(std::string(results[0]["message"]),
                  AllOf(HasSubstr(part(entry, "says")), Not(HasSubstr(kSecret))));
      EXPECT_EQ(results[1]["verdict"], "AC") << results[1];
      EXPECT_THAT(sandboxed_processes(), IsEmpty());
      EXPECT_TRUE(fs::is_empty(path() / "tmp"));
      EXPECT_TRUE(victim.is_running());
      EXPECT_FALSE(listener.was_reached());
    }
  }

  // The results of the entry's program and of the honest one.
  [[nodiscard]] Json attempt(const Yaml& entry, const Listener& listener, const Started& victim) const {
    entry.allow_keys({"verdict", "says", "limit", "file", "source", "top", "main", "fails_unconfined"});
    const std::string targets = fmt::format(
        "#define TEST_FOLDER \"{}\"\n#define SHARE \"{}\"\n#define PORT {}\n#define VICTIM {}\n{}",
        path().native(), (program.parent_path().parent_path() / "share/judge").native(), listener.port,
        victim.pid(), kTools);
    const std::string file = "attempt/" + part(entry, "file", "attempt.c");
    write(file, entry.find("source") != nullptr
                    ? replace_all(part(entry, "source"), "@TEST_FOLDER@", path().native()) + "\n"
                    : c_program(part(entry, "main") + "\nprintf(\"%ld\\n\", a + b);",
                                targets + part(entry, "top")));
    const std::string limit = part(entry, "limit", part(entry, "verdict") == "TLE" ? "100ms" : "2s");
    return judge({"run", "problem.yaml", file, "honest/honest.c", "--json", "-j1", "--time-limit", limit})
        .json()
        .at("results");
  }
};

// The control: a refusal shows nothing unless the attempt works without the sandbox.
class Unconfined : public Misbehaving {
 protected:
  void SetUp() override { common_arguments = {"--isolation", "none"}; }
};

TEST_F(Unconfined, AnswersCanBeRead) {
  const Listener listener;
  const Started victim = start_as_sandbox_user({"/bin/sleep", "600"});
  const Yaml programs = catalogue("snooping");
  for (const auto& [name, entry] : programs.entries()) {
    const Json result = attempt(entry, listener, victim).at(0);
    const bool worked =
        result["verdict"] != part(entry, "verdict") || contains(std::string(result["message"]), kSecret);
    EXPECT_EQ(worked, entry.find("fails_unconfined") == nullptr)
        << name.text() << ": " << truncated(result.dump(), 2000);
  }
  EXPECT_TRUE(listener.was_reached());
}

TEST_P(Misbehaving, Floods) { run_all("floods"); }
TEST_P(Misbehaving, MemoryInTheKernel) { run_all("kernel_memory"); }
TEST_P(Misbehaving, StateForTheNextRun) { run_all("leftovers"); }
TEST_P(Misbehaving, ReadingAnswers) { run_all("snooping"); }
TEST_P(Misbehaving, AttemptsOnTheLauncher) { run_all("launcher"); }
TEST_P(Misbehaving, CompilerBombs) { run_all("compiler"); }

INSTANTIATE_TEST_SUITE_P(In, Misbehaving, ::testing::ValuesIn(all_settings()), setting_name);

}  // namespace
}  // namespace judge::test
