#include "judge/core/prepare/prepare.h"

#include "judge/core/prepare/steps.h"
#include "judge/core/prepare/test_maker.h"

namespace judge {
namespace {

// Builds the programs, and makes the tests unless they are there.
void make(Evaluator& evaluator, PreparedProblem& prepared, const PrepareOptions& options) {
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

void keep_own_tests(Problem& problem) {
  // A package's tests are many, and have settings of their own.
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
  if (problem.incomplete && options.purpose != Purpose::stress) throw UserError(*problem.incomplete);
  const Purpose purpose = options.purpose;
  std::vector<fs::path> folders = folders_of(problem);
  if (options.reference) folders.push_back(real_path(options.reference->path).parent_path());
  const auto source = std::make_shared<Problem>(std::move(problem));
  PreparedProblem prepared{.source = source, .hidden = evaluator.hide(std::move(folders))};
  remove_unusable_programs(evaluator, *source, options);

  const bool judges = purpose != Purpose::writing && purpose != Purpose::match;
  if (judges && source->time_rule && !options.time_limit && source->unsupported_reason.empty()) {
    // The limit follows from all the tests, whichever are asked for.
    PreparedProblem whole{source, limits_for(*source, options)};
    make(evaluator, whole, {});
    derive_time_limit(evaluator, whole, options, *source);
    if (purpose == Purpose::judging && options.test_patterns.empty() && options.seed == 0 && !whole.fault)
      prepared.tests = std::move(whole.tests);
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
  if (purpose == Purpose::stress) keep_own_tests(*source);
  // The jury's solutions are programs.
  if (purpose == Purpose::validating) source->take_programs_everywhere();

  if (purpose != Purpose::validating) {
    for (const std::string& notice : source->notices) evaluator.notify(source->name + ": " + notice);
    if (purpose == Purpose::judging && source->is_game())
      throw UserError({source->file}, "this problem has only a referee: use 'judge match'");
    if (!source->unsupported_reason.empty() && judges)
      throw UserError({source->file}, source->unsupported_reason);
    if (!source->unsupported_reason.empty())
      evaluator.notify(source->name + ": " + source->unsupported_reason);
  }
  options.on_limits(prepared);
  make(evaluator, prepared, options);
  return prepared;
}

std::vector<fs::path> folders_of(const Problem& problem) {
  std::set<fs::path> folders;
  if (!problem.file.empty()) folders.insert(problem.folder());
  for (const ProgramFile& program : problem.programs()) folders.insert(real_path(program.path).parent_path());
  return {folders.begin(), folders.end()};
}

}  // namespace judge
