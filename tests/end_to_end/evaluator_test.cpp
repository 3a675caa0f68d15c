// One evaluator under many callers at once.

#include <fmt/core.h>

#include "judge/core/formats/load.h"
#include "judge/core/prepare/prepare.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/scheduler.h"
#include "judge/service/local_service.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class SharedEvaluator : public CommandTest {
 protected:
  SharedEvaluator() {
    ::setenv("XDG_CACHE_HOME", (path() / "home/.cache").c_str(), 1);
    ::setenv("TMPDIR", (path() / "tmp").c_str(), 1);
    const std::string tests =
        "input: [{a: 'int(1, 9999)', b: 'int(1, 9999)'}]\nreference: sum.c\n"
        "tests: [{group: small, points: 30, count: 8, with: {a: 1..9}}, {group: any, points: 70, scoring: "
        "each, count: 12}]\n";
    write("sound/problem.yaml", tests);
    write("broken/problem.yaml", tests + "checker: check.c\n");
    write("sound/sum.c", kSumInC);
    write("broken/sum.c", kSumInC);
    write("broken/check.c", "#include <stdlib.h>\nint main() { abort(); }");
  }

  // The kinds are right, partly right, crashing, and no C at all.
  static std::string source_of(size_t kind) {
    const std::array mischief{"", "if (a > 9 && b % 2) b++;", "if (a < 5) abort();", "no C"};
    return c_program(fmt::format("{} printf(\"%ld\\n\", a + b);", mischief.at(kind)));
  }

  static std::string outline_of(std::string_view verdict, double score, const Strings& tests) {
    std::string text = fmt::format("{} {:g}", verdict, score);
    for (const std::string& test : tests) text += " " + test;
    return text;
  }

  static std::string outline_of(const Judgement& judgement) {
    Strings tests;
    for (const TestResult& test : judgement.tests) tests.emplace_back(code_of(test.verdict));
    return outline_of(code_of(judgement.verdict), judgement.score.value_or(-1), tests);
  }

  // By a judge that does nothing else.
  [[nodiscard]] std::string separate_outline(size_t kind) const {
    write("alone.c", source_of(kind));
    const Json result = judge({"run", "sound", "alone.c", "--json"}).json().at("results").at(0);
    Strings tests;
    for (const Json& test : result.at("tests")) tests.push_back(test.at("verdict"));
    return outline_of(result.at("verdict").get<std::string>(), result.at("score"), tests);
  }
};

TEST_F(SharedEvaluator, EightThreadsGetTheResultsOfSeparateRunsWhileJobsAreStoppedAndACheckerCrashes) {
  constexpr size_t kKinds = 4;
  Strings expected;
  while (expected.size() < kKinds) expected.push_back(separate_outline(expected.size()));
  ASSERT_THAT(expected,
              ElementsAre(StartsWith("AC 100"), StartsWith("WA"), StartsWith("RTE"), StartsWith("CE")));

  Evaluator evaluator({});
  LocalService service(evaluator);
  const auto solution_of = [&](const std::string& source) {
    return Solution{"solution.c", sources_from_text(source, evaluator.languages.named("c"))};
  };
  std::atomic<size_t> stopped = 0;
  const auto submit = [&](size_t job) {
    const bool is_broken = job % 7 == 3;
    const PreparedProblem problem =
        prepare(evaluator, load_problem(path() / (is_broken ? "broken" : "sound")));
    const auto job_for = [&](const std::string& source) {
      return Job{.problem = borrowed(problem),
                 .solution = [&, source] { return solution_of(source); },
                 .requester = {std::to_string(job % 3), static_cast<Priority>(job % 2)}};
    };
    if (is_broken) {
      const Judgement judgement = service.judge(job_for(source_of(0)));
      EXPECT_EQ(judgement.verdict, Verdict::judge_error);
      EXPECT_THAT(judgement.message, HasSubstr("the checker"));
    } else if (job % 5 == 1) {
      // It sleeps from its ninth test on, and is stopped before, or in, that.
      std::stop_source stop;
      const auto stop_at = [&,
                            last = fmt::format("small/00{}", job % 2 == 0 ? 1 : 8)](const TestResult& test) {
        if (test.name == last) stop.request_stop();
      };
      const Job sleeper = job_for(c_program(R"(if (a > 9) sleep(4); printf("%ld\n", a + b);)"));
      const StopScope scope(stop.get_token());
      EXPECT_THROW(service.judge(sleeper, {.on_test = stop_at}), Interrupted);
      ++stopped;
    } else {
      EXPECT_EQ(outline_of(service.judge(job_for(source_of(job % kKinds)))), expected[job % kKinds]);
    }
  };
  const auto leftovers = [&] {
    return std::tuple(names_in(evaluator.workspace.path()).size(), evaluator.isolation.hidden->all().size());
  };
  const auto before = leftovers();
  Scheduler(8).for_each(64, submit);
  EXPECT_EQ(stopped, 12U);
  EXPECT_EQ(leftovers(), before);
  EXPECT_TRUE(eventually([&] { return sandboxed_processes().empty(); }));
}

}  // namespace
}  // namespace judge::test
