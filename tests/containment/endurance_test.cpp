// Very many runs in one judge, and many judges on one cache.

#include <fmt/core.h>

#include <atomic>

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/evaluator/test_run.h"
#include "judge/core/input/random.h"
#include "judge/core/sandbox/probe.h"
#include "judge/core/support/scheduler.h"
#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

// Prints b, unless a tells it to go wrong.
constexpr std::string_view kObedient = R"(
  if (a == 1) b++;
  if (a == 2) return 3;
  if (a == 3) abort();
  if (a == 4) for (int i = 0; i < 2000; i++) puts("more");
  if (a == 5) assert(mkdir("litter", 0) == 0 && write(creat("more", 0), "x", 1) == 1 && fputs("noise", stderr));
  if (a == 6) for (volatile char *p = malloc(1 << 25), *end = p + (1 << 25); p < end; p += 4096) *p = 1;
  if (a == 7) for (time_t end = time(0) + 20; time(0) < end;);
  printf("%ld\n", b);)";
constexpr std::array kVerdicts{Verdict::accepted,      Verdict::wrong_answer, Verdict::runtime_error,
                               Verdict::runtime_error, Verdict::output_limit, Verdict::accepted,
                               Verdict::memory_limit,  Verdict::time_limit};

// Of this process and everything that it started.
struct Footprint {
  size_t processes = 0;
  size_t descriptors = 0;
  size_t private_kib = 0;
};

void add_family(pid_t pid, const std::multimap<pid_t, pid_t>& children, Footprint& total) {
  const std::string status = proc_file(pid, "status");
  const size_t at = status.find("RssAnon:");
  ++total.processes;
  total.descriptors += names_in(fmt::format("/proc/{}/fd", pid)).size();
  total.private_kib += at == std::string::npos ? 0 : std::stoul(status.substr(at + 8));
  for (auto [child, end] = children.equal_range(pid); child != end; ++child)
    add_family(child->second, children, total);
}

std::multimap<pid_t, pid_t> all_children() {
  std::multimap<pid_t, pid_t> children;
  for (const std::string& name : names_in("/proc")) {
    const std::string status = is_digit(name.front()) ? proc_file(std::stoi(name), "status") : "";
    if (const size_t at = status.find("\nPPid:"); at != std::string::npos)
      children.emplace(std::stoi(status.substr(at + 6)), std::stoi(name));
  }
  return children;
}

Footprint footprint() {
  Footprint total;
  add_family(::getpid(), all_children(), total);
  return total;
}

class Endurance : public CommandTest, public ::testing::WithParamInterface<Tier> {};

TEST_P(Endurance, AHundredThousandRunsGetTheirVerdictsAndLeakNothing) {
  constexpr size_t kRounds = 10;
  constexpr size_t kRunsInARound = 10'000;
  const size_t program_count = 8 * physical_cores() + 2;  // More than there are sandboxes kept.
  if (!machine_offers(GetParam())) GTEST_SKIP() << "this machine does not offer the tier";
  ::setenv("XDG_CACHE_HOME", (path() / "cache").c_str(), 1);
  Evaluator evaluator({.tier = GetParam(), .jobs = std::min<size_t>(2, physical_cores())});
  const PreparedProblem problem{std::make_shared<const Problem>()};
  std::vector<std::shared_ptr<const Program>> programs;
  while (programs.size() < program_count)
    ASSERT_TRUE(programs.emplace_back(
        evaluator.build(sources_from_text(c_program(kObedient), evaluator.languages.named("c"))).program));

  std::atomic<size_t> wrong = 0;
  const auto run = [&](size_t number) {
    input::Random random(number);
    const size_t deed = random.one_in(1000) ? 6 + random.below(2)
                        : random.one_in(4)  ? 1 + random.below(5)
                                            : 0;
    const Duration time = std::chrono::milliseconds(deed == 7 ? 20 : 5000);
    const Invocation invocation{programs[number / 250 % program_count],
                                solution_limits({time, mib(16), kib(4)})};
    const TestResult result =
        run_test(problem, invocation, {fmt::format("{} {}\n", deed, number)}, std::to_string(number));
    if (result.verdict != kVerdicts.at(deed) && ++wrong < 10)
      ADD_FAILURE() << "run " << number << " of deed " << deed << ": " << code_of(result.verdict) << " "
                    << result.message;
  };
  Footprint early;
  for (size_t round = 0; round < kRounds; ++round) {
    evaluator.cores.for_each(kRunsInARound, [&](size_t index) { run(round * kRunsInARound + index); });
    if (round == 0) early = footprint();
  }
  const Footprint late = footprint();
  EXPECT_EQ(wrong, 0U);
  EXPECT_EQ(late.processes, early.processes);
  // A launcher may not have closed the descriptors of its last run yet.
  EXPECT_LE(late.descriptors, early.descriptors + 4);
  EXPECT_LE(late.private_kib, early.private_kib + 1024) << "a dozen bytes lost for each run would show";
}

INSTANTIATE_TEST_SUITE_P(In, Endurance, ::testing::Values(Tier::namespaces, Tier::landlock),
                         [](const auto& tier) { return std::string(name_of(tier.param)); });

class Crowd : public CommandTest {};

TEST_F(Crowd, EightJudgesShareACacheThatIsColdTooSmallOrBeingCleared) {
  write("sum.c", kSumInC);
  write("wrong.c", c_program(R"(printf("%ld\n", a - b);)"));
  write("problem.yaml",
        "input: [{a: 'int(1, 9999)', b: 'int(1, 9999)'}]\nreference: sum.c\ntests: [{count: 150}]");
  for (const char* limit : {"2GiB", "1MiB"}) {
    environment["JUDGE_CACHE_LIMIT"] = limit;
    environment["XDG_CACHE_HOME"] = path() / limit;
    std::vector<Started> judges;
    while (judges.size() < 8) judges.push_back(start({"run", "problem.yaml", "sum.c", "wrong.c", "--json"}));
    for (int clearing = 0; limit[0] == '1' && clearing < 20; ++clearing)
      std::ignore = judge({"cache", "clear"});
    for (Started& started : judges) {
      const Json results = started.wait().json().at("results");
      EXPECT_EQ(results[0]["verdict"], "AC") << results[0]["message"];
      EXPECT_EQ(results[1]["verdict"], "WA") << results[1]["message"];
    }
    const Json shelves = judge({"cache", "--json"}).json()["contents"];
    if (limit[0] == '2') {
      EXPECT_EQ(shelves[0]["entries"], 4);  // two builds, and the lists of their headers
      EXPECT_EQ(shelves[1]["entries"], 150);
    }
    EXPECT_TRUE(fs::is_empty(path() / "tmp"));
  }
}

}  // namespace
}  // namespace judge::test
