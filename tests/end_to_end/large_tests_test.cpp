// Tests so large that programs read them straight from the cache.

#include <fmt/core.h>

#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

constexpr std::string_view kAddAll =
    R"(for (long x; scanf("%ld", &x) == 1;) b += x; printf("%ld\n", a + b);)";

// Each test has 700 KB.
std::string problem_of_large_tests(int count, std::string_view more = "") {
  return fmt::format(
      "input: [{{a: 'list(100000, int(100000, 999999))'}}]\nreference: sum.c\ntests: [{{count: {}}}]\n{}",
      count, more);
}

// The contents of the large files by name, with their permissions and when they were written.
std::map<std::string, std::string> large_files(const fs::path& cache) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::directory_iterator(cache / "tests")) {
    if (entry.file_size() < Blob::kChunkSize) continue;
    files[entry.path().filename()] = fmt::format("{} {:o} {}", hash_of({read_file(entry, mib(1))}),
                                                 static_cast<int>(entry.status().permissions()),
                                                 entry.last_write_time().time_since_epoch().count());
  }
  return files;
}

class LargeTests : public CommandTest {
 protected:
  LargeTests() {
    write("sum.c", c_program(kAddAll));
    write("problem.yaml", problem_of_large_tests(3));
  }

  [[nodiscard]] std::string verdict_of_sum() const { return verdict("solution.c", c_program(kAddAll)); }

  const fs::path cache = path() / "home/.cache/judge";
};

TEST_F(LargeTests, AreMadeOnceForEveryCommand) {
  write("problem.seed", "seed: fixed");  // or `grade` would draw one, and with it other tests
  EXPECT_EQ(verdict_of_sum(), "AC ");
  const auto made = large_files(cache);
  EXPECT_EQ(made.size(), 3U);
  write("class/one.c", c_program(kAddAll));
  EXPECT_EQ(verdict_of_sum(), "AC ");
  EXPECT_EQ(judge({"grade", "problem.yaml", "--submissions", "class", "--out", "out"}).status, 0);
  EXPECT_EQ(judge({"gen", "problem.yaml", "--out", "files"}).status, 0);
  EXPECT_EQ(large_files(cache), made);
  EXPECT_TRUE(made.contains(hash_of({read_file(path() / "files/main-001.in", mib(1))}) + ".bulk"));
}

TEST_F(LargeTests, FollowEveryChangeOfWhatMakesThem) {
  const auto first_line = [&] {
    const Json result = grade("silent.c", "int main() {}");
    return result["tests"][0]["excerpts"]["input"]["lines"][0].get<std::string>().substr(0, 13);
  };
  const auto edit = [&](const char* from, const char* to) {
    write("problem.yaml", replace_all(read("problem.yaml"), from, to));
  };
  EXPECT_EQ(first_line(), "100000 100000");
  edit("int(100000", "int(200000");
  EXPECT_EQ(first_line(), "200000 200000");
  edit("count: 3", "count: 3, with: {a: 300000..400000}");
  EXPECT_EQ(first_line(), "300000 300000");
  write("valid.c", c_program("return a == b;"));
  write("problem.yaml", read("problem.yaml") + "validator: valid.c\n");
  EXPECT_NE(first_line(), "300000 300000");
  write("problem.yaml", "reference: sum.c\n");
  for (const char* number : {"111111 ", "222222 "}) {
    write("tests/1.in", repeated(number, 100'000));
    EXPECT_THAT(first_line(), StartsWith(number));
  }
}

TEST_F(LargeTests, ThatAreDamagedOrGoneAreMadeAgain) {
  EXPECT_EQ(verdict_of_sum(), "AC ");
  const auto made = large_files(cache);
  const fs::path damaged = cache / "tests" / made.begin()->first;
  const std::string bytes = read_file(damaged, mib(1));
  fs::remove(damaged);
  write_file(damaged, "5" + bytes.substr(1, 7) + "5" + bytes.substr(9), 0444);
  fs::remove(cache / "tests" / made.rbegin()->first);
  EXPECT_EQ(verdict_of_sum(), "AC ");
  EXPECT_EQ(read_file(damaged, mib(1)), bytes);
  EXPECT_EQ(large_files(cache).size(), 3U);
}

TEST_F(LargeTests, ThatOutgrowTheCacheKeepToItsLimitAndLeaveTheirFirstInIt) {
  use_own_cache();
  environment["JUDGE_CACHE_LIMIT"] = "8MiB";
  write("problem.yaml", problem_of_large_tests(24));
  const auto size = [&] {
    uint64_t bytes = 0;
    for (const auto& entry : fs::recursive_directory_iterator(cache))
      bytes += entry.is_regular_file() ? entry.file_size() : 0;
    return Size{bytes};
  };
  EXPECT_EQ(verdict("solution.c", c_program(kAddAll), {"-j1"}), "AC ");
  const auto kept = large_files(cache);
  EXPECT_GE(kept.size(), 5U);
  EXPECT_EQ(verdict("solution.c", c_program(kAddAll), {"-j1"}), "AC ");
  EXPECT_EQ(large_files(cache), kept);
  for (const char* seed : {"1", "2"}) {
    EXPECT_EQ(judge({"gen", "problem.yaml", "--seed", seed, "--out", seed}).status, 0);
    EXPECT_LE(size(), mib(8));
  }
}

TEST_F(LargeTests, OfSeveralProblemsShareThatLimit) {
  use_own_cache();
  environment["JUDGE_CACHE_LIMIT"] = "8MiB";
  for (const char* name : {"a", "b"}) {
    write(fmt::format("{}.yaml", name),
          replace_all(problem_of_large_tests(7), "{count", fmt::format("{{group: {}, count", name)));
    write(fmt::format("class/student/{}.c", name), c_program(kAddAll));
  }
  const Strings command{"grade", "a.yaml", "b.yaml", "--submissions", "class", "--out", "out", "-j1"};
  EXPECT_EQ(judge(command).status, 0);
  const auto kept = large_files(cache);
  EXPECT_EQ(kept.size(), 7U);
  EXPECT_EQ(judge(command).status, 0);
  EXPECT_EQ(large_files(cache), kept);
}

class CachedInput : public InSetting {};

TEST_P(CachedInput, CanBeReadInEveryWayAndChangedInNone) {
  write("sum.c", c_program(kAddAll));
  write("problem.yaml", problem_of_large_tests(2));
  EXPECT_EQ(verdict("plain.c", c_program(kAddAll)), "AC ");
  const auto made = large_files(path() / "home/.cache/judge");
  ASSERT_EQ(made.size(), 2U);
  const std::string source = R"(#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
int main() {
  char own[4096] = "";
  readlink("/proc/self/fd/0", own, sizeof own - 1);
  const char* names[] = {"/dev/stdin", "/proc/self/fd/0", own};
  if (fchmod(0, 0666) == 0 || futimens(0, 0) == 0 || write(0, "9", 1) > 0 || ftruncate(0, 0) == 0) return 1;
  if (mmap(0, 4096, PROT_WRITE, MAP_SHARED, 0, 0) != MAP_FAILED) return 2;
  for (int i = 0; i < 3; i++) {
    if (chmod(names[i], 0666) == 0 || truncate(names[i], 0) == 0 || open(names[i], O_WRONLY) >= 0) return 3;
    if (open(names[i], O_RDONLY | O_TRUNC) >= 0 || linkat(AT_FDCWD, names[i], AT_FDCWD, "mine", AT_SYMLINK_FOLLOW) == 0) return 4;
  }
  if (unlink(own) == 0 || rename(own, "mine") == 0) return 5;
  if (mmap(0, 4096, PROT_READ, MAP_PRIVATE, 0, 0) == MAP_FAILED || !freopen("/dev/stdin", "r", stdin)) return 6;
  long sum = 0;
  for (long x; scanf("%ld", &x) == 1;) sum += x;
  printf("%ld\n", sum);
})";
  EXPECT_EQ(verdict("meddling.c", source), "AC ");
  EXPECT_EQ(large_files(path() / "home/.cache/judge"), made);
}

INSTANTIATE_TEST_SUITE_P(In, CachedInput, ::testing::ValuesIn(all_settings()), setting_name);

}  // namespace
}  // namespace judge::test
