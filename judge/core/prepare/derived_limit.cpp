#include "judge/core/prepare/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"

namespace judge {
namespace {

// A solution that takes longer than this on a test is treated as broken, and does not count for the limit.
constexpr Duration kMaxRunTime = std::chrono::seconds(20);

// One of the problem's known solutions that has to meet the time limit, so that its time goes into deriving
// it.
struct TimedSolution {
  const KnownSolution* known;
  Sources sources;
  // The indices of the tests on which the solution has to meet the limit.
  std::vector<size_t> tests;
  std::shared_ptr<const Program> program;
};

// The solutions from which the time limit is derived, and the data that identifies the derivation.
struct TimedSolutions {
  // The solutions that can be built on this machine.
  std::vector<TimedSolution> usable;
  // Everything in the problem that the limit depends on. A stored limit is reused while this is unchanged.
  Packer basis;
  // Everything that the measured times depend on, including this machine's toolchains.
  Packer key;
};

bool must_meet_limit(const KnownSolution& known, const std::string& test) {
  return std::ranges::any_of(known.timings, [&](const Timing& timing) {
    return timing.pace == Timing::Pace::fast_enough && timing.scope.covers(test);
  });
}

TimedSolutions find_timed_solutions(Evaluator& evaluator, const PreparedProblem& full_problem) {
  const Problem& problem = *full_problem.source;
  const ProblemSources reader(evaluator.languages, problem);
  TimedSolutions timed;
  timed.basis(problem.margins.above_accepted, problem.time_rule.value().step);
  for (const KnownSolution& known : problem.solutions) {
    TimedSolution solution{&known};
    // `scope` has one character for each test, which is '1' if the solution is timed on the test.
    std::string scope;
    for (const TestCase& test : full_problem.tests) {
      const bool is_timed = must_meet_limit(known, test.name);
      if (is_timed) solution.tests.push_back(scope.size());
      scope += is_timed ? '1' : '0';
    }
    if (!known.unsupported_reason.empty() || solution.tests.empty()) continue;
    try {
      solution.sources = reader.solution(known.file);
      const Sources& sources = solution.sources;
      timed.basis(sources.files, scope);
      timed.key(evaluator.builder.toolchain(*sources.language).identity, sources.language->flags,
                sources.files, scope);
      timed.usable.push_back(std::move(solution));
    } catch (const UserError&) {
      // The solution is skipped, and `judge validate` reports why.
    }
  }
  for (Packer* packer : {&timed.basis, &timed.key}) {
    for (const TestCase& test : full_problem.tests) {
      (*packer)(test.input.digest().hash, test.settings->solution_arguments);
      for (const auto& [name, data] : test.files) (*packer)(name, data.digest().hash);
    }
    if (full_problem.programs.interactor) (*packer)(full_problem.programs.interactor->sources().files);
  }
  return timed;
}

// Returns the solution's longest CPU time on its tests. Returns nothing if it times out on a test, or if it
// crashes although it should be accepted.
std::optional<Duration> longest_time(Evaluator& evaluator, const PreparedProblem& full_problem,
                                     const TimedSolution& solution) {
  const auto is_broken = [&](const TestResult& result) {
    const bool died = result.verdict == Verdict::runtime_error || result.verdict == Verdict::memory_limit;
    return result.verdict == Verdict::time_limit || (died && solution.known->passes_every_test());
  };
  ProblemLimits limits = full_problem.source->limits;
  limits.time = kMaxRunTime;
  const TestPolicy policy{.tests = solution.tests,
                          .reruns = false,
                          .activity = "deriving the time limit from " + solution.known->name};
  Duration longest{};
  for (const TestResult& result :
       evaluator.run_tests(full_problem, {solution.program, solution_limits(limits)}, policy, is_broken)) {
    if (result.verdict == Verdict::judge_error) throw JudgeError(result.message);
    if (is_broken(result)) return std::nullopt;
    longest = std::max(longest, result.usage.cpu);
  }
  return longest;
}

// Returns the longest CPU time of any of the timed solutions, from the cache if possible. Returns nothing if
// no solution could be timed.
std::optional<Duration> slowest_time(Evaluator& evaluator, const PreparedProblem& full_problem,
                                     TimedSolutions& timed) try {
  const std::string key = hash_of({"slowest time", timed.key.bytes()});
  std::optional<Duration> slowest;
  if (const std::optional<Blob> known = evaluator.cache.get(Cache::Section::answers, key)) {
    Unpacker{*known}(slowest.emplace());
    return slowest;
  }
  evaluator.for_each("compiling", timed.usable.size(), [&](size_t index) {
    try {
      timed.usable[index].program = evaluator.build(timed.usable[index].sources).program;
    } catch (const MissingToolchain&) {
      // A solution without a toolchain is skipped, and `judge validate` reports why.
    }
  });
  for (const TimedSolution& solution : timed.usable) {
    if (solution.program) slowest = std::max(slowest, longest_time(evaluator, full_problem, solution));
  }
  if (slowest) evaluator.cache.put(Cache::Section::answers, key, Packer()(*slowest).bytes());
  return slowest;
} catch (const JudgeError&) {
  // The same error is reported as soon as any solution is judged.
  return std::nullopt;
}

}  // namespace

void derive_time_limit(Evaluator& evaluator, const PreparedProblem& full_problem,
                       const PrepareOptions& options, Problem& problem) {
  TimedSolutions timed = find_timed_solutions(evaluator, full_problem);
  TimeRule& rule = problem.time_rule.value();
  const std::string basis = hash_of({timed.basis.bytes()});
  if (options.kept_limit && options.kept_limit->basis == basis) {
    problem.limits.time = options.kept_limit->time;
  } else if (const auto slowest =
                 full_problem.fault ? std::nullopt : slowest_time(evaluator, full_problem, timed)) {
    const auto steps = static_cast<int64_t>(std::ceil(problem.margins.above_accepted * *slowest / rule.step));
    problem.limits.time = std::min(std::max<int64_t>(1, steps) * rule.step, ProblemLimits::kMaxTime);
  } else {
    problem.notices.push_back(fmt::format(
        "it states no time limit, and has no accepted solution that runs here, so the limit is {}",
        to_text(problem.limits.time)));
    return;
  }
  rule.basis = basis;
}

}  // namespace judge
