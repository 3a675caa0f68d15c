#include "judge/core/prepare/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"

namespace judge {
namespace {

// A solution that takes longer is taken to be broken.
constexpr Duration kMaxRunLength = std::chrono::seconds(20);

// A solution that has to meet the limit.
struct TimedSolution {
  const KnownSolution* known;
  Sources sources;
  std::vector<size_t> tests;  // on which it has to
  std::shared_ptr<const Program> program;
};

struct TimedSolutions {
  std::vector<TimedSolution> usable;  // here
  Packer basis;                       // all that the problem puts into the limit
  Packer key;                         // all that their times depend on
};

bool must_meet_limit(const KnownSolution& known, const std::string& test) {
  return std::ranges::any_of(known.timings, [&](const Timing& timing) {
    return timing.pace == Timing::Pace::fast_enough && timing.scope.covers(test);
  });
}

TimedSolutions find_timed(Evaluator& evaluator, const PreparedProblem& whole) {
  const Problem& problem = *whole.source;
  const ProblemSources reader(evaluator.languages, problem);
  TimedSolutions timed;
  timed.basis(problem.margins.above_accepted, problem.time_rule.value().step);
  for (const KnownSolution& known : problem.solutions) {
    TimedSolution solution{&known};
    std::string scope;
    for (const TestCase& test : whole.tests) {
      if (must_meet_limit(known, test.name)) solution.tests.push_back(scope.size());
      scope += must_meet_limit(known, test.name) ? '1' : '0';
    }
    if (!known.unsupported_reason.empty() || solution.tests.empty()) continue;
    try {
      const Sources& sources = solution.sources = reader.solution(known.file);
      timed.basis(sources.files, scope);
      timed.key(evaluator.builder.toolchain(*sources.language).identity, sources.language->flags,
                sources.files, scope);
      timed.usable.push_back(std::move(solution));
    } catch (const UserError&) {
      // `validate` says why it is skipped.
    }
  }
  for (Packer* packer : {&timed.basis, &timed.key}) {
    for (const TestCase& test : whole.tests) {
      (*packer)(test.input.digest().hash, test.settings->solution_arguments);
      for (const auto& [name, data] : test.files) (*packer)(name, data.digest().hash);
    }
    if (whole.programs.interactor) (*packer)(whole.programs.interactor->sources().files);
  }
  return timed;
}

// Empty if it fails to end on some test, or crashes although it should be accepted.
std::optional<Duration> longest_time(Evaluator& evaluator, const PreparedProblem& whole,
                                     const TimedSolution& solution) {
  const auto is_broken = [&](const TestResult& result) {
    const bool died = result.verdict == Verdict::runtime_error || result.verdict == Verdict::memory_limit;
    return result.verdict == Verdict::time_limit || (died && solution.known->passes_every_test());
  };
  ProblemLimits limits = whole.source->limits;
  limits.time = kMaxRunLength;
  const TestPolicy policy{.tests = solution.tests,
                          .reruns = false,
                          .activity = "deriving the time limit from " + solution.known->name};
  Duration longest{};
  for (const TestResult& result :
       evaluator.run_tests(whole, {solution.program, solution_limits(limits)}, policy, is_broken)) {
    if (result.verdict == Verdict::judge_error) throw JudgeError(result.message);
    if (is_broken(result)) return std::nullopt;
    longest = std::max(longest, result.usage.cpu);
  }
  return longest;
}

std::optional<Duration> slowest_time(Evaluator& evaluator, const PreparedProblem& whole,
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
      // As above.
    }
  });
  for (const TimedSolution& solution : timed.usable) {
    if (solution.program) slowest = std::max(slowest, longest_time(evaluator, whole, solution));
  }
  if (slowest) evaluator.cache.put(Cache::Section::answers, key, Packer()(*slowest).bytes());
  return slowest;
} catch (const JudgeError&) {
  return std::nullopt;  // The fault shows again as soon as anything is judged.
}

}  // namespace

void derive_time_limit(Evaluator& evaluator, const PreparedProblem& whole, const PrepareOptions& options,
                       Problem& problem) {
  TimedSolutions timed = find_timed(evaluator, whole);
  TimeRule& rule = problem.time_rule.value();
  const std::string basis = hash_of({timed.basis.bytes()});
  if (options.kept_limit && options.kept_limit->basis == basis) {
    problem.limits.time = options.kept_limit->time;
  } else if (const auto slowest = whole.fault ? std::nullopt : slowest_time(evaluator, whole, timed)) {
    const auto steps = static_cast<int64_t>(std::ceil(problem.margins.above_accepted * *slowest / rule.step));
    problem.limits.time = std::min(std::max<int64_t>(1, steps) * rule.step, ProblemLimits::kMaxTime);
  } else {
    return problem.notices.push_back(fmt::format(
        "it states no time limit, and has no accepted solution that runs here, so the limit is {}",
        to_text(problem.limits.time)));
  }
  rule.basis = basis;
}

}  // namespace judge
