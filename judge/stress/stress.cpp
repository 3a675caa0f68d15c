#include "judge/stress/stress.h"

#include "judge/grading/test_set.h"
#include "judge/stress/minimize.h"
#include "judge/stress/search.h"
#include "judge/support/interrupt.h"
#include "judge/support/parallel.h"

namespace judge {
namespace {

using Job = ProblemProgram::Job;

// The inputs that the problem spells out. On the way, the reference is held to their stated answers.
std::vector<std::string> written_inputs(Engine& engine, const Problem& problem,
                                        const ProblemProgram* reference, const StressOptions& options) {
  Problem written = problem;
  std::erase_if(written.tests,
                [](const PlannedTest& test) { return std::holds_alternative<GeneratedTest>(test.source); });
  if (written.tests.empty()) return {};
  TestSet set(engine, written, {});
  if (reference != nullptr) set.add_answers(reference);
  std::vector<std::string> inputs;
  if (options.input || options.generator) return inputs;
  for (const Test& test : set.tests()) inputs.push_back(test.input.load());
  return inputs;
}

void run(Engine& engine, const Problem& problem, const StressOptions& options, StressResult& result) {
  Sources sources = ProblemSources(engine.languages, problem).solution(options.solution);
  if (options.sanitize) sanitize(engine, sources);
  result.language = sources.language->id;

  Build build;
  std::optional<ProblemProgram> reference;
  std::optional<ProblemProgram> brute;
  parallel_for(engine.jobs(), 3, [&](size_t /*worker*/, size_t task) {
    engine.progress("compiling");
    if (task == 0 && problem.reference)
      reference.emplace(engine, problem, *problem.reference, Job::reference);
    if (task == 1) build = engine.builder.build(sources);
    if (task == 2 && problem.brute) brute.emplace(engine, problem, *problem.brute, Job::brute_force);
  });
  if (!build.program) {
    result.compile_error = build.message;
    return;
  }
  result.as_class = build.program->signature().has_value();
  const CaseSource source(engine, problem, options,
                          written_inputs(engine, problem, reference ? &*reference : nullptr, options));
  const Oracle oracle(problem, reference ? &*reference : nullptr, brute ? &*brute : nullptr);
  const Contest contest{{engine, problem, build.program, solution_limits(options.limits, sources.sanitize)},
                        oracle};
  search(contest, source, options, result);

  if (!result.counterexample) {
    if (!options.generator && result.cases < kCasesToLargest)
      result.notes.emplace_back("The search ended before it reached the largest sizes.");
    return;
  }
  if (source.description() != nullptr) {
    minimize(contest, source, result);
  } else {
    result.notes.emplace_back(
        "This is the shortest failure seen. With --input to describe the input, it would be shrunk.");
  }
  const Counterexample& found = result.counterexample.value();
  if (found.result.verdict == Verdict::wrong_answer && reference &&
      !reference->is_built_from(options.solution)) {
    oracle.cross_check(stimulus_for(problem, found.input), found.expected);
  }
}

}  // namespace

StressResult stress(Engine& engine, const Problem& problem, const StressOptions& options) {
  if (!problem.reference && !problem.brute)
    throw UserError("there is nothing to compare the solution with: give --reference");
  if (!problem.input && !options.input && !options.generator)
    throw UserError("there is no way to make inputs: give --input or --generator");
  engine.hide(problem);
  engine.hide(options.solution.path.parent_path());
  StressResult result;
  try {
    run(engine, problem, options, result);
  } catch (const JudgeError& error) {
    result.judge_error = error.what();
    result.counterexample.reset();
  } catch (const Interrupted& interrupt) {
    result.interrupted_by = interrupt.signal;
  }
  return result;
}

}  // namespace judge
