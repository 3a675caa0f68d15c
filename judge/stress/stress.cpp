#include "judge/stress/stress.h"

#include <fmt/core.h>

#include "judge/prepare/problem_sources.h"
#include "judge/stress/search.h"
#include "judge/support/interrupt.h"

namespace judge {
namespace {

void require_means(const Problem& problem, const StressOptions& options) {
  if (!problem.reference && !problem.brute && !problem.is_dialogue())
    throw UserError("there is nothing to compare the solution with: give --reference");
  if (!problem.input && !options.input && !options.generator)
    throw UserError("there is no way to make inputs: give --input or --generator");
}

void conclude_without_failure(const StressOptions& options, size_t objections, StressResult& result) {
  if (objections > 0 && objections >= result.cases)
    throw JudgeError("the problem's validator rejected every input");
  if (objections > 0)
    result.notes.push_back(fmt::format("The validator rejected {} of the cases.", objections));
  if (!options.generator && result.cases < kCasesToLargest)
    result.notes.emplace_back("The search ended before it reached the largest sizes.");
}

void run_stress(Evaluator& evaluator, const Problem& problem, PrepareOptions preparation,
                const StressOptions& options, StressResult& result) {
  Sources sources;
  Build build;
  preparation.purpose = Purpose::stress;
  preparation.on_limits = [&](const PreparedProblem& so_far) {
    require_means(*so_far.source, options);
    sources = ProblemSources(evaluator.languages, *so_far.source).solution(options.solution);
    if (options.sanitize) sanitize(evaluator, sources);
  };
  preparation.alongside.emplace_back([&] { build = evaluator.build(sources); });
  const PreparedProblem prepared = prepare(evaluator, problem, preparation);
  const ProblemPrograms& programs = prepared.programs;
  for (const Words* remarks : {&programs.skipped, &programs.broken}) {
    for (const std::string& remark : *remarks) evaluator.notify(remark);
  }
  if (prepared.fault && build.message.empty()) throw JudgeError(*prepared.fault);
  if (!build.program) {
    result.compile_error = build.message;
    return;
  }
  result.as_class = build.program->signature().has_value();
  const CaseSource source(evaluator, *prepared.source, options,
                          options.input || options.generator ? std::vector<TestCase>() : prepared.tests);
  const Oracle oracle(prepared);
  SkippedInputs skipped;
  const DifferentialTest differential{
      .evaluator = evaluator,
      .problem = prepared,
      .solution = {build.program, solution_limits(prepared.limits, sources.sanitize)},
      .oracle = oracle,
      .skipped = skipped,
      .foreign_inputs = options.input != nullptr,
      .warm = true};
  search(differential, source, options, result);
  if (!result.counterexample) return conclude_without_failure(options, skipped.objections, result);

  if (source.description() != nullptr) {
    minimize(differential, source, result);
  } else {
    result.notes.emplace_back(
        "This is the shortest failure seen. With --input to describe the input, it would be shrunk.");
  }
  const Counterexample& found = result.counterexample.value();
  const bool is_the_reference =
      programs.reference && real_path(programs.reference->file().path) == real_path(options.solution.path);
  if (found.result.verdict == Verdict::wrong_answer && !is_the_reference)
    oracle.cross_check(evaluator.cores, found.input, found.expected);
}

}  // namespace

StressResult stress(Evaluator& evaluator, const Problem& problem, PrepareOptions preparation,
                    const StressOptions& options) {
  const HiddenPaths::Handle hidden = evaluator.hide({options.solution.path.parent_path()});
  StressResult result;
  try {
    run_stress(evaluator, problem, std::move(preparation), options, result);
  } catch (const JudgeError& error) {
    result.judge_error = error.what();
    result.counterexample.reset();
  } catch (const Interrupted&) {
    result.interrupted = true;
  }
  return result;
}

}  // namespace judge
