#include "judge/prepare/steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/prepare/problem_sources.h"
#include "judge/support/hash.h"
#include "judge/support/pack.h"

namespace judge {
namespace {

// A solution that takes longer is taken to be broken.
constexpr Duration kLongestRun = std::chrono::seconds(20);

// A solution that has to meet the limit.
struct Pacer {
  const KnownSolution* known;
  Sources sources;
  std::vector<size_t> tests;  // on which it has to
  std::shared_ptr<const Program> program;
};

struct Pacers {
  std::vector<Pacer> usable;  // here
  Packer basis;               // all that the problem puts into the limit
  Packer key;                 // all that their times depend on
};

bool must_meet_limit(const KnownSolution& known, const std::string& test) {
  return std::ranges::any_of(known.timings, [&](const Timing& timing) {
    return timing.pace == Timing::Pace::fast_enough && timing.scope.covers(test);
  });
}

Pacers find_pacers(Evaluator& evaluator, const PreparedProblem& whole) {
  const Problem& problem = *whole.source;
  const ProblemSources reader(evaluator.languages, problem);
  Pacers pacers;
  pacers.basis(problem.margins.above_accepted, problem.time_rule.value().step);
  for (const KnownSolution& known : problem.solutions) {
    Pacer pacer{&known};
    std::string scope;
    for (const TestCase& test : whole.tests) {
      if (must_meet_limit(known, test.name)) pacer.tests.push_back(scope.size());
      scope += must_meet_limit(known, test.name) ? '1' : '0';
    }
    if (!known.obstacle.empty() || pacer.tests.empty()) continue;
    try {
      const Sources& sources = pacer.sources = reader.solution(known.file);
      pacers.basis(sources.files, scope);
      pacers.key(evaluator.builder.toolchain(*sources.language).identity, sources.language->flags,
                 sources.files, scope);
      pacers.usable.push_back(std::move(pacer));
    } catch (const UserError&) {
      // `validate` says why it is skipped.
    }
  }
  for (const TestCase& test : whole.tests) {
    for (Packer* packer : {&pacers.basis, &pacers.key})
      (*packer)(test.input.content().hash, test.settings->solution_arguments);
  }
  return pacers;
}

// Empty if it fails to end on some test, or crashes although it should be accepted.
std::optional<Duration> longest_time(Evaluator& evaluator, const PreparedProblem& whole, const Pacer& pacer) {
  const auto is_broken = [&](const TestResult& result) {
    const bool died = result.verdict == Verdict::runtime_error || result.verdict == Verdict::memory_limit;
    return result.verdict == Verdict::time_limit || (died && pacer.known->passes_every_test());
  };
  ProblemLimits limits = whole.source->limits;
  limits.time = kLongestRun;
  const Policy policy{.tests = pacer.tests,
                      .stops_after = is_broken,
                      .reruns = false,
                      .activity = "deriving the time limit from " + pacer.known->name};
  Duration longest{};
  for (const TestResult& result :
       evaluator.run_tests(whole, {pacer.program, solution_limits(limits)}, policy)) {
    if (result.verdict == Verdict::judge_error) throw JudgeError(result.message);
    if (is_broken(result)) return std::nullopt;
    longest = std::max(longest, result.usage.cpu);
  }
  return longest;
}

std::optional<Duration> slowest_time(Evaluator& evaluator, const PreparedProblem& whole, Pacers& pacers) try {
  const std::string key = hash_of({"slowest time", pacers.key.bytes()});
  std::optional<Duration> slowest;
  if (const std::optional<Blob> known = evaluator.cache.get(Cache::Shelf::answers, key)) {
    Unpacker{*known}(slowest.emplace());
    return slowest;
  }
  evaluator.for_each("compiling", pacers.usable.size(), [&](size_t index) {
    try {
      pacers.usable[index].program = evaluator.build(pacers.usable[index].sources).program;
    } catch (const MissingToolchain&) {
      // As above.
    }
  });
  for (const Pacer& pacer : pacers.usable) {
    if (pacer.program) slowest = std::max(slowest, longest_time(evaluator, whole, pacer));
  }
  if (slowest) evaluator.cache.put(Cache::Shelf::answers, key, Packer()(*slowest).bytes());
  return slowest;
} catch (const JudgeError&) {
  return std::nullopt;  // The fault shows again as soon as anything is judged.
}

Duration limit_above(const Problem& problem, Duration slowest) {
  const Duration step = problem.time_rule.value().step;
  const auto steps = static_cast<int64_t>(std::ceil(problem.margins.above_accepted * slowest / step));
  return std::min(std::max<int64_t>(1, steps) * step, ProblemLimits::kMostTime);
}

}  // namespace

void derive_time_limit(Evaluator& evaluator, const PreparedProblem& whole, const PrepareOptions& options,
                       Problem& problem) {
  Pacers pacers = find_pacers(evaluator, whole);
  const std::string basis = hash_of({pacers.basis.bytes()});
  std::optional<Duration> limit =
      options.kept_limit && !whole.fault ? options.kept_limit(basis, whole) : std::nullopt;
  if (const auto slowest = limit || whole.fault ? std::nullopt : slowest_time(evaluator, whole, pacers))
    limit = limit_above(problem, *slowest);
  if (!limit) {
    return problem.notices.push_back(fmt::format(
        "it states no time limit, and has no accepted solution that runs here, so the limit is {}",
        to_text(problem.limits.time)));
  }
  problem.limits.time = *limit;
  problem.time_rule.value().basis = basis;
}

std::vector<Duration> derivable_limits(const Problem& problem) {
  const Duration step = problem.time_rule.value().step;
  std::vector<Duration> limits{limit_above(problem, {})};
  while (limits.back() < limit_above(problem, kLongestRun))
    limits.push_back(std::min(limits.back() + step, ProblemLimits::kMostTime));
  return limits;
}

}  // namespace judge
