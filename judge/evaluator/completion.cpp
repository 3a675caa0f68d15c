#include "judge/evaluator/completion.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "judge/evaluator/grade.h"
#include "judge/support/hash.h"
#include "judge/support/pack.h"
#include "judge/support/parallel.h"

namespace judge {
namespace {

// A solution that takes longer is taken to be broken.
constexpr Duration kLongestRun = std::chrono::seconds(20);

struct Pacer {
  const KnownSolution* known;
  Sources sources;
  std::shared_ptr<const Program> program;
};

bool must_meet_limit(const KnownSolution& known, const std::string& test) {
  return std::any_of(known.timings.begin(), known.timings.end(), [&](const Timing& timing) {
    return timing.pace == Timing::Pace::fast_enough && timing.scope.covers(test);
  });
}

bool passes_every_test(const KnownSolution& known) {
  const Verdicts accepted{Verdict::accepted};
  return known.obstacle.empty() &&
         std::any_of(known.expectations.begin(), known.expectations.end(), [&](const Expectation& expected) {
           return expected.overall == accepted || (expected.permitted == accepted && !expected.scope.names);
         });
}

// Those with a toolchain. Everything that their times depend on goes into `key`.
std::vector<Pacer> find_pacers(Engine& engine, const Problem& problem, const TestSet& set, Packer& key) {
  const ProblemSources reader(engine.languages, problem);
  std::vector<Pacer> pacers;
  for (const KnownSolution& known : problem.solutions) {
    std::string scope;
    for (const Test& test : set.tests()) scope += must_meet_limit(known, test.plan->name) ? '1' : '0';
    if (!known.obstacle.empty() || scope.find('1') == std::string::npos) continue;
    try {
      Sources sources = reader.solution(known.file);
      key(engine.builder.toolchain(*sources.language).identity, sources.language->flags, sources.files,
          scope);
      pacers.push_back({&known, std::move(sources)});
    } catch (const UserError&) {
      // `validate` says why it is skipped.
    }
  }
  for (const Test& test : set.tests())
    key(hash_of({test.input.load()}), test.plan->settings->solution_arguments);
  return pacers;
}

// Empty if it fails to end on some test, or crashes although it should be accepted.
std::optional<Duration> longest_time(const Kit& kit, const TestSet& set, const Pacer& pacer) {
  ProblemLimits limits = kit.problem.limits;
  limits.time = kLongestRun;
  const Trial trial{kit, {pacer.program, solution_limits(limits)}};
  std::optional<Duration> longest = Duration();
  std::mutex mutex;
  parallel_for(kit.engine.jobs(), set.tests().size(), [&](size_t worker, size_t index) {
    const Test& test = set.tests()[index];
    if (const std::scoped_lock lock(mutex); !longest || !must_meet_limit(*pacer.known, test.plan->name))
      return;
    kit.engine.progress("deriving the time limit from " + pacer.known->name, index, set.tests().size());
    const TestResult result = trial.run(worker, test.stimulus(), test.answer.blob());
    const std::scoped_lock lock(mutex);
    if (longest) longest = std::max(*longest, result.usage.cpu);
    const bool died = result.verdict == Verdict::runtime_error || result.verdict == Verdict::memory_limit;
    if (result.verdict == Verdict::time_limit || (died && passes_every_test(*pacer.known))) longest.reset();
  });
  return longest;
}

std::optional<Duration> slowest_time(Engine& engine, const Problem& problem) {
  Kit kit(engine, problem);
  TestSet set(kit, {});
  set.add_inputs();
  Packer packer;
  std::vector<Pacer> pacers = find_pacers(engine, problem, set, packer);
  const std::string key = hash_of({"slowest time", packer.bytes()});
  std::optional<Duration> slowest;
  if (const std::optional<Blob> known = engine.cache.get(Cache::Shelf::answers, key)) {
    Unpacker{*known}(slowest.emplace());
    return slowest;
  }
  std::vector<std::function<void()>> builds;
  builds.reserve(pacers.size());
  for (Pacer& pacer : pacers) {
    builds.emplace_back([&] {
      try {
        pacer.program = engine.builder.build(pacer.sources).program;
      } catch (const MissingToolchain&) {
        // As above.
      }
    });
  }
  kit.build(Kit::Purpose::grading, builds);
  set.add_answers();
  for (const Pacer& pacer : pacers) {
    if (pacer.program) slowest = std::max(slowest, longest_time(kit, set, pacer));
  }
  if (slowest) engine.cache.put(Cache::Shelf::answers, key, Packer()(*slowest).bytes());
  return slowest;
}

}  // namespace

void derive_time_limit(Engine& engine, Problem& problem) {
  if (!problem.time_rule || problem.time_rule->applied || !problem.obstacle.empty()) return;
  std::optional<Duration> slowest;
  try {
    slowest = slowest_time(engine, problem);
  } catch (const JudgeError&) {
    // The fault shows again as soon as anything is judged.
  }
  if (!slowest) {
    problem.notices.push_back(fmt::format(
        "it states no time limit, and has no accepted solution that runs here, so the limit is {}",
        to_text(problem.limits.time)));
    return;
  }
  const Duration step = problem.time_rule->step;
  const auto steps = static_cast<int64_t>(std::ceil(problem.margins.above_accepted * *slowest / step));
  problem.limits.time = std::min(std::max<int64_t>(1, steps) * step, ProblemLimits::kMostTime);
  problem.time_rule->applied = true;
}

void borrow_reference(Engine& engine, Problem& problem) {
  if (problem.reference || !problem.trusts_its_tests()) return;
  const ProblemSources reader(engine.languages, problem);
  // C and C++ are the fastest, and can be sanitized and mutated.
  for (const bool any_language : {false, true}) {
    for (const KnownSolution& known : problem.solutions) {
      try {
        if (!passes_every_test(known)) continue;
        const Sources sources = reader.solution(known.file);
        if ((sources.language->syntax == Syntax::c) == any_language || !engine.builder.build(sources).program)
          continue;
        problem.reference = known.file;
        problem.reference->is_solution = true;
        problem.reference_is_borrowed = true;
        return;
      } catch (const UserError&) {
        // The next may be in a language that is installed.
      }
    }
  }
}

}  // namespace judge
