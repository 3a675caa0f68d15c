#include "judge/evaluator/evaluator.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/evaluator/recursion.h"
#include "judge/evaluator/schedule.h"
#include "judge/evaluator/test_run.h"
#include "judge/sandbox/inherited_limits.h"
#include "judge/sandbox/probe.h"
#include "judge/support/interrupt.h"
#include "judge/support/places.h"
#include "judge/support/text.h"

namespace judge {
namespace {

TestResult result_or_fault(const PreparedProblem& problem, const Call& solution, const TestCase& test) {
  try {
    return run_test(problem, solution, test.load(), test.answer.blob());
  } catch (const JudgeError& error) {
    return {.verdict = Verdict::judge_error, .message = error.what()};
  }
}

}  // namespace

Evaluator::Evaluator(EvaluatorOptions options)
    : languages(LanguageTable::load(options.languages)),
      isolation(choose_isolation(options.tier, workspace)),
      builder(languages, isolation, workspace, cache, options.notify),
      cores(std::min(options.jobs == 0 ? SIZE_MAX : options.jobs, physical_cores())),
      options_(std::move(options)),
      own_folders_(hide({home_folder(), cache.folder(), share_folder()})) {
  for (const std::string& warning : lift_inherited_limits()) notify(warning);
  if (is_gvisor()) {
    notify(
        "this is gVisor, which slows programs down and only estimates their time and memory, so do not rely "
        "on a verdict about either");
  }
  if (options_.jobs > cores.count()) {
    notify(fmt::format("using {}, one for each physical core: more would distort the times",
                       counted(cores.count(), "job")));
  }
}

Evaluator::~Evaluator() {
  if (const std::optional<std::string> failure = cache.write_failure())
    notify("the cache was not updated: " + *failure);
}

Judgement Evaluator::judge(const PreparedProblem& problem, const Solution& solution, const Policy& policy,
                           const Events& events, const std::stop_token& stop) {
  const StopScope scope(stop);
  const Sources& sources = solution.sources;
  Judgement judgement = blank_judgement(problem, solution.name, sources.language->id);
  judgement.as_class = judgement.looks_like_class = sources.signature.has_value();
  const Caching caching = policy.for_storing ? Caching::if_slow : Caching::on;
  if (problem.fault) {
    judgement.message = *problem.fault;
  } else if (Build built = solution.build ? *solution.build : build(sources, caching, policy.priority);
             !built.program) {
    judgement.verdict = Verdict::compile_error;
    judgement.message = std::move(built.message);
    judgement.compiler_was_stopped = built.was_stopped;
  } else {
    judgement.as_class = built.program->signature().has_value();
    judgement.hints = std::move(built.notes);
    judgement.warnings = std::move(built.warnings);
    events.on_start(judgement);
    const Call call{.program = built.program,
                    .limits = solution_limits(problem.limits, sources.sanitize),
                    .keeps_diagnostics = policy.keeps_diagnostics};
    judgement.tests = run_tests(problem, call, policy, events);
    judgement.verdict = Verdict::accepted;
    if (!policy.more_to_come)
      judgement.too_deep_on = find_too_deep(*this, problem, sources, judgement.tests, policy.priority);
  }
  summarize(problem, judgement);
  return judgement;
}

std::vector<TestResult> Evaluator::run_tests(const PreparedProblem& problem, const Call& solution,
                                             const Policy& policy, const Events& events) {
  std::vector<TestResult> results = policy.earlier;
  results.resize(problem.tests.size());
  Scorer scorer(problem);
  for (size_t test = 0; test < results.size(); ++test) {
    results[test].name = problem.tests[test].name;
    if (results[test].verdict != Verdict::skipped) scorer.record(test, results[test]);
  }
  const size_t count = policy.tests ? policy.tests->size() : results.size();
  const auto test_at = [&](size_t turn) { return policy.tests ? (*policy.tests)[turn] : turn; };
  bool stopped = false;
  const auto matters = [&](size_t turn) {
    return policy.stops_after ? !stopped : scorer.matters(test_at(turn));
  };
  // Excerpts are most of a stored judgement's size. Those of examples are for the student.
  std::array<int, 2> evidence_left{3, 10};

  Size diagnostics;
  const auto run = [&](size_t turn) {
    if (!policy.activity.empty()) progress(policy.activity, turn, count);
    return result_or_fault(problem, solution, problem.tests[test_at(turn)]);
  };
  const auto plan = [&](size_t turn) {
    return turn == count ? Turn::end : policy.all || matters(turn) ? Turn::run : Turn::skip;
  };
  const auto take = [&](size_t turn, TestResult result) {
    const size_t test = test_at(turn);
    // One core may have run a test while another found that it does not matter.
    if (plan(turn) == Turn::run) {
      result.name = results[test].name;
      if (policy.for_storing) result.remarks.clear();
      if (policy.for_storing && result.evidence &&
          --evidence_left.at(problem.tests[test].is_example ? 1 : 0) < 0)
        result.evidence.reset();
      scorer.record(test, result);
      stopped = policy.stops_after && policy.stops_after(result);
      results[test] = std::move(result);
    }
    events.on_test(results[test]);
    if (std::optional<std::string>& kept = results[test].diagnostics;
        kept && (diagnostics.bytes += kept->size()) > mib(256).bytes)
      kept.reset();
  };
  const auto decides = [&](size_t turn) { return policy.reruns && matters(turn); };
  Schedule<TestResult>{run, plan, decides, take, solution.limits.cpu, policy.width, policy.priority}
      .carry_out(cores);
  return results;
}

Build Evaluator::build(const Sources& sources, Caching caching, Priority priority) {
  Build built;
  cores.once([&] { built = builder.build(sources, caching); }, priority);
  return built;
}

void Evaluator::for_each(std::string_view activity, size_t count, const std::function<void(size_t)>& work) {
  cores.for_each(count, [&](size_t index) {
    progress(activity, index, count);
    work(index);
  });
}

}  // namespace judge
