#include "judge/search/stress/stress.h"

#include <fmt/core.h>

#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/interrupt.h"
#include "judge/search/stress/search.h"

namespace judge {
namespace {

bool has_source_of_inputs(const Problem& problem, const StressOptions& options) {
  return problem.input || options.input || options.generator;
}

void require_source_of_inputs(const Problem& problem, const StressOptions& options) {
  if (!has_source_of_inputs(problem, options) && !options.assume_input)
    throw UserError("there is no way to make inputs: give --input or --generator");
}

void conclude_without_failure(const Problem& problem, const StressOptions& options, size_t invalid,
                              StressResult& result) {
  std::string rejecter = "validator";
  if (problem.promise)
    rejecter = (problem.validators.empty() ? "" : "validator or ") + problem.promise->quoted();
  if (invalid > 0 && invalid >= result.cases)
    throw JudgeError(fmt::format("the problem's {} rejected every input", rejecter));
  if (result.doubtful.count > 0 && invalid + result.doubtful.count >= result.cases)
    throw JudgeError(
        "no input could be judged: either the inferred description is wrong, or the program below is");
  if (invalid > 0) result.notes.push_back(fmt::format("The {} rejected {} of the cases.", rejecter, invalid));
  if (!options.generator && !result.slowest && result.cases < kCasesToLargest)
    result.notes.emplace_back("The search ended before it reached the largest sizes.");
}

// Adds a note on the cases whose output could not be checked. Throws JudgeError if that is all of them.
void note_unanswered(const Oracle& oracle, const PreparedProblem& prepared, size_t unanswered,
                     StressResult& result) {
  if (!oracle.has_solver()) {
    result.notes.emplace_back(
        prepared.programs.checkers.empty()
            ? "With no --reference, only crashes, time and memory were checked, and no output."
            : "With no --reference, the checker got an empty answer.");
  } else if (const auto input = oracle.slow_reference != nullptr
                                    ? oracle.slow_reference->shortest_timed_out_input()
                                    : std::nullopt) {
    if (unanswered >= result.cases)
      throw JudgeError("the reference answered no input in time, not even " + *input);
    result.notes.push_back(
        fmt::format("The reference is too slow for inputs like {}, so {} checked only for crashes, time and "
                    "memory.",
                    *input, unanswered == 1 ? "1 case was" : fmt::format("{} cases were", unanswered)));
  }
}

void shrink_counterexample(const DifferentialTest& differential, const CaseSource& source,
                           StressOptions options, StressResult& result) {
  using std::chrono::seconds;
  const Counterexample& found = result.counterexample.value();
  const bool is_slow = found.result.verdict == Verdict::time_limit;
  const Duration wanted = is_slow ? std::max<Duration>(options.max_time / 2, seconds(5))
                                  : std::max<Duration>(options.max_time, seconds(20));
  const Duration max_time = std::min<Duration>(wanted, seconds(60));
  if (!options.assumed || rewritten(*source.description(), found.input))
    return minimize(differential, source, result, max_time);
  // One of the problem's generators wrote an input outside the inferred description, so that is inferred
  // again.
  try {
    options.assumed =
        std::make_shared<AssumedInput>(options.assume_input(differential.problem, {found.input}));
  } catch (const UserError&) {
    result.notes.emplace_back("This input fits no description that could be inferred, so it was not shrunk.");
    return;
  }
  minimize(differential, CaseSource(differential.evaluator, *differential.problem.source, options), result,
           max_time);
}

void run_stress(Evaluator& evaluator, const Problem& problem, PrepareOptions preparation,
                StressOptions options, Search search, StressResult& result) {
  Sources sources;
  Build build;
  preparation.purpose = Purpose::stress;
  preparation.on_limits = [&](const PreparedProblem& so_far) {
    require_source_of_inputs(*so_far.source, options);
    sources = ProblemSources(evaluator.languages, *so_far.source).solution(options.solution);
    if (options.sanitize) sanitize(evaluator, sources);
  };
  preparation.alongside.emplace_back([&] { build = evaluator.build(sources); });
  const PreparedProblem prepared = prepare(evaluator, problem, preparation);
  const ProblemPrograms& programs = prepared.programs;
  for (const Strings* remarks : {&programs.skipped, &programs.broken}) {
    for (const std::string& remark : *remarks) evaluator.notify(remark);
  }
  if (prepared.fault && build.message.empty()) throw JudgeError(*prepared.fault);
  if (!build.program) {
    result.compile_error = build.message;
    return;
  }
  if (!build.warnings.empty()) evaluator.notify("the compiler warns:\n" + build.warnings);
  result.as_class = build.program->signature().has_value();
  if (!has_source_of_inputs(problem, options))
    options.assumed = std::make_shared<AssumedInput>(options.assume_input(prepared, {}));
  options.vocabulary = vocabulary_of(prepared, sources, options);
  const CaseSource source(evaluator, *prepared.source, options,
                          options.input || options.generator ? std::vector<TestCase>() : prepared.tests);
  Oracle oracle(prepared);
  // A reference that the user names with --reference is often a brute force.
  std::optional<SlowSolver> slow;
  if (preparation.reference && !options.generator) {
    const Duration timeout =
        options.max_time == Duration::max() ? std::chrono::seconds(5) : options.max_time / 10;
    oracle.slow_reference =
        &slow.emplace(*programs.reference, std::max<Duration>(timeout, std::chrono::milliseconds(500)));
  }
  std::optional<StandIns> stand_ins;
  if (prepared.source->reference_is_accepted_solution && programs.reference && !problem.is_conversation())
    oracle.stand_ins = &stand_ins.emplace(evaluator, prepared, options.solution.path);
  SkippedInputs skipped;
  const DifferentialTest differential{
      .evaluator = evaluator,
      .problem = prepared,
      .solution = {build.program, solution_limits(prepared.limits, sources.sanitize)},
      .oracle = oracle,
      .skipped = skipped,
      .inputs_need_checking = options.input != nullptr,
      .warm = true,
      .inputs_are_assumed = options.assumed != nullptr,
      .runs_unanswered = true};
  search({differential, source, sources, options}, result);
  result.doubtful = skipped.doubtful;
  if (!result.counterexample) {
    note_unanswered(oracle, prepared, skipped.unanswered, result);
    return conclude_without_failure(problem, options, skipped.invalid, result);
  }

  if (source.description() != nullptr) {
    shrink_counterexample(differential, source, options, result);
  } else {
    result.notes.emplace_back(
        "This is the shortest failure seen. With --input to describe the input, it would be shrunk.");
  }
  const Counterexample& found = result.counterexample.value();
  const bool is_the_reference =
      programs.reference && real_path(programs.reference->file().path) == real_path(options.solution.path);
  if (found.result.verdict == Verdict::wrong_answer && found.has_answer && !is_the_reference)
    differential.cross_check(found);
}

}  // namespace

std::shared_ptr<const Vocabulary> vocabulary_of(const PreparedProblem& prepared, const Sources& solution,
                                                const StressOptions& options) {
  constexpr size_t kMaxSamples = 5;
  auto vocabulary = std::make_shared<Vocabulary>();
  const ProblemPrograms& programs = prepared.programs;
  vocabulary->add_program(solution);
  for (const auto* solver : {&programs.reference, &programs.brute}) {
    if (*solver) vocabulary->add_program((*solver)->sources());
  }
  vocabulary->add_statement(options.statement.empty() ? prepared.source->statement.text : options.statement);
  for (const TestCase& test : prepared.tests) {
    if (!test.is_example && prepared.source->format != Format::plain) continue;
    for (const TestData* data : {&test.input, &test.answer}) vocabulary->add_sample(data->blob());
  }
  for (size_t index = 0; options.assumed && index < std::min(kMaxSamples, options.assumed->tests.size());
       ++index)
    vocabulary->add_sample(options.assumed->tests[index]);
  for (const auto* judges : {&programs.validators, &programs.checkers}) {
    for (const ProblemProgram& program : *judges) vocabulary->add_program(program.sources());
  }
  return vocabulary;
}

void try_cases(const SearchTarget& target, StressResult& result) {
  search(target.test, target.cases, target.options, result);
}

StressResult stress(Evaluator& evaluator, const Problem& problem, PrepareOptions preparation,
                    const StressOptions& options, Search search) {
  const HiddenPaths::Handle hidden = evaluator.hide({options.solution.path.parent_path()});
  StressResult result;
  try {
    run_stress(evaluator, problem, std::move(preparation), options, search, result);
  } catch (const JudgeError& error) {
    result.judge_error = error.what();
    result.counterexample.reset();
  } catch (const Interrupted&) {
    result.interrupted = true;
  }
  return result;
}

}  // namespace judge
