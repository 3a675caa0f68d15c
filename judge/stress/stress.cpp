#include "judge/stress/stress.h"

#include <fmt/core.h>

#include "judge/evaluator/test_set.h"
#include "judge/stress/minimize.h"
#include "judge/stress/search.h"
#include "judge/support/interrupt.h"

namespace judge {
namespace {

// The inputs that do not come from the description. On the way, the reference is held to their stated
// answers.
std::vector<std::string> written_inputs(const Kit& kit, const StressOptions& options) {
  if (kit.problem.tests.empty()) return {};
  TestSet set(kit, {});
  set.add_inputs();
  set.add_answers();
  std::vector<std::string> inputs;
  if (options.input || options.generator) return inputs;
  for (const Test& test : set.tests()) inputs.push_back(test.input.load());
  return inputs;
}

void conclude_without_failure(const StressOptions& options, size_t objections, StressResult& result) {
  if (objections > 0 && objections >= result.cases)
    throw JudgeError("the problem's validator rejected every input");
  if (objections > 0)
    result.notes.push_back(fmt::format("The validator rejected {} of the cases.", objections));
  if (!options.generator && result.cases < kCasesToLargest)
    result.notes.emplace_back("The search ended before it reached the largest sizes.");
}

void run(Kit& kit, const StressOptions& options, StressResult& result) {
  Engine& engine = kit.engine;
  Sources sources = ProblemSources(engine.languages, kit.problem).solution(options.solution);
  if (options.sanitize) sanitize(engine, sources);
  Build build;
  kit.build(Kit::Purpose::stress, {[&] { build = engine.builder.build(sources); }});
  for (const Words* remarks : {&kit.skipped, &kit.broken}) {
    for (const std::string& remark : *remarks) engine.notify(remark);
  }
  if (!build.program) {
    result.compile_error = build.message;
    return;
  }
  result.as_class = build.program->signature().has_value();
  const CaseSource source(engine, kit.problem, options, written_inputs(kit, options));
  const Oracle oracle(kit);
  Tally tally;
  const Contest contest{.trial = {kit, {build.program, solution_limits(options.limits, sources.sanitize)}},
                        .oracle = oracle,
                        .tally = tally,
                        .foreign_inputs = options.input != nullptr,
                        .warm = true};
  search(contest, source, options, result);
  if (!result.counterexample) return conclude_without_failure(options, tally.objections, result);

  if (source.description() != nullptr) {
    minimize(contest, source, result);
  } else {
    result.notes.emplace_back(
        "This is the shortest failure seen. With --input to describe the input, it would be shrunk.");
  }
  const Counterexample& found = result.counterexample.value();
  const bool is_the_reference =
      kit.reference && real_path(kit.reference->file().path) == real_path(options.solution.path);
  if (found.result.verdict == Verdict::wrong_answer && !is_the_reference)
    oracle.cross_check(stimulus_for(kit.problem, found.input), found.expected);
}

}  // namespace

StressResult stress(Engine& engine, const Problem& problem, const StressOptions& options) {
  if (!problem.obstacle.empty()) throw UserError({problem.file}, problem.obstacle);
  if (!problem.reference && !problem.brute && !problem.is_dialogue())
    throw UserError("there is nothing to compare the solution with: give --reference");
  if (!problem.input && !options.input && !options.generator)
    throw UserError("there is no way to make inputs: give --input or --generator");
  Problem unplanned = problem;
  std::erase_if(unplanned.tests,
                [](const PlannedTest& test) { return std::holds_alternative<GeneratedTest>(test.source); });
  // A package's tests are many, and have settings of their own.
  if (problem.trusts_its_tests()) unplanned.tests.clear();
  Kit kit(engine, unplanned);
  engine.hide(options.solution.path.parent_path());
  StressResult result;
  try {
    run(kit, options, result);
  } catch (const JudgeError& error) {
    result.judge_error = error.what();
    result.counterexample.reset();
  } catch (const Interrupted& interrupt) {
    result.interrupted_by = interrupt.signal;
  }
  return result;
}

}  // namespace judge
