#include "judge/core/prepare/prepare.h"

#include "judge/core/prepare/steps.h"
#include "judge/core/prepare/test_maker.h"

namespace judge {
namespace {

// Builds the problem's programs, and makes its tests unless `prepared` has them already.
void build_and_make_tests(Evaluator& evaluator, PreparedProblem& prepared, const PrepareOptions& options) {
  const Purpose purpose = options.purpose;
  std::optional<TestMaker> maker;
  if (prepared.tests.empty() && !prepared.source->tests.empty())
    maker.emplace(evaluator, prepared, options.test_patterns, options.seed);
  try {
    build_programs(evaluator, prepared, purpose, options.alongside);
    if (!maker) return;
    if (options.on_first_tests) options.on_first_tests(prepared, maker->make_first());
    const bool validating = purpose == Purpose::validating;
    maker->add_inputs(validating ? &prepared.left_out.inputs : nullptr);
    if (purpose == Purpose::match || (validating && !prepared.source->unsupported_reason.empty())) return;
    maker->add_answers(validating ? &prepared.left_out.answers : nullptr);
  } catch (const JudgeError& error) {
    if (purpose == Purpose::writing || purpose == Purpose::match) throw;
    prepared.fault = error.what();
  }
}

void drop_tests_unused_by_stress(Problem& problem) {
  // A package's tests are dropped because there are many of them and each has its own settings.
  std::erase_if(problem.tests, [&](const PlannedTest& test) {
    return problem.conventions.tests_are_final || std::holds_alternative<GeneratedTest>(test.source) ||
           (problem.reference_may_be_slow && !test.states_answer() && !problem.is_conversation());
  });
}

}  // namespace

ProblemLimits limits_for(const Problem& problem, const PrepareOptions& options) {
  ProblemLimits limits = problem.limits;
  limits.time = options.time_limit.value_or(limits.time);
  limits.memory = options.memory_limit.value_or(limits.memory);
  return limits;
}

PreparedProblem prepare(Evaluator& evaluator, Problem problem, const PrepareOptions& options) {
  if (problem.incomplete_error && options.purpose != Purpose::stress)
    throw UserError(*problem.incomplete_error);
  const Purpose purpose = options.purpose;
  std::vector<fs::path> folders = folders_of(problem);
  if (options.reference) folders.push_back(real_path(options.reference->path).parent_path());
  const auto source = std::make_shared<Problem>(std::move(problem));
  PreparedProblem prepared{.source = source, .hidden = evaluator.hide(std::move(folders))};
  remove_unusable_programs(evaluator, *source, options);

  const bool judges_solutions = purpose != Purpose::writing && purpose != Purpose::match;
  if (judges_solutions && source->time_rule && !options.time_limit && source->unsupported_reason.empty()) {
    // The limit is derived from all the tests, even if the options ask for only some.
    PreparedProblem full_problem{source, limits_for(*source, options)};
    build_and_make_tests(evaluator, full_problem, {});
    derive_time_limit(evaluator, full_problem, options, *source);
    if (purpose == Purpose::judging && options.test_patterns.empty() && options.seed == 0 &&
        !full_problem.fault)
      prepared.tests = std::move(full_problem.tests);
  }
  prepared.limits = limits_for(*source, options);
  if (options.reference) {
    source->reference = options.reference;
    if (source->needs_grader) source->reference->is_solution = true;
    source->reference_may_be_slow = purpose == Purpose::stress;
    source->brute.reset();
    source->brute_range.clear();
  }
  if (purpose == Purpose::stress || purpose == Purpose::validating)
    use_accepted_as_reference(evaluator, *source);
  if (purpose == Purpose::stress) drop_tests_unused_by_stress(*source);
  // The jury's solutions are programs, so `validate` runs programs even on tests that take only an output.
  if (purpose == Purpose::validating) source->accept_programs_for_all_tests();

  if (purpose != Purpose::validating) {
    for (const std::string& notice : source->notices) evaluator.notify(source->name + ": " + notice);
    if (purpose == Purpose::judging && source->is_game())
      throw UserError({source->file}, "this problem has only a referee: use 'judge match'");
    if (!source->unsupported_reason.empty() && judges_solutions)
      throw UserError({source->file}, source->unsupported_reason);
    if (!source->unsupported_reason.empty())
      evaluator.notify(source->name + ": " + source->unsupported_reason);
  }
  options.on_limits(prepared);
  build_and_make_tests(evaluator, prepared, options);
  return prepared;
}

std::vector<fs::path> folders_of(const Problem& problem) {
  std::set<fs::path> folders;
  if (!problem.file.empty()) folders.insert(problem.folder());
  for (const ProgramFile& program : problem.programs()) folders.insert(real_path(program.path).parent_path());
  return {folders.begin(), folders.end()};
}

}  // namespace judge
