#include "judge/core/evaluator/prepared_problem.h"

namespace judge {

TestInput TestCase::load() const {
  TestInput loaded{input.blob(), arguments.blob(), settings.get()};
  for (const auto& [file, data] : files) loaded.files[file] = data.blob();
  return loaded;
}

CheckerResult PreparedProblem::check(const TestInput& input, const Blob& answer, const Blob& output) const {
  // Every checker has to accept, and the lowest credit counts.
  std::optional<CheckerResult> worst;
  for (const ProblemProgram& checker : programs.checkers) {
    const bool on_standard_input = checker.file().protocol == Protocol::icpc;
    const Execution run =
        execute(checker_invocation(checker, input, answer, output), on_standard_input ? output : Blob());
    CheckerResult result = read_checker_result(checker, run, input);
    if (!result.accepted) return result;
    if (!worst || result.credit < worst->credit || (result.points && !worst->points))
      worst = std::move(result);
  }
  if (worst) return std::move(*worst);
  const bool test_has_comparison = input.settings != nullptr && input.settings->comparison;
  std::optional<Difference> difference =
      compare(answer, output, test_has_comparison ? *input.settings->comparison : source->comparison);
  if (!difference) return {};
  return {false, 0, difference->message, difference};
}

std::optional<std::string> PreparedProblem::validation_error(const TestInput& input) const {
  for (const ProblemProgram& validator : programs.validators) {
    const ProgramFile& file = validator.file();
    if (file.is_for_some_tests &&
        (input.settings == nullptr || !input.settings->arguments_by_validator.contains(file.path)))
      continue;
    const Execution run = execute(validator_invocation(validator, input), input.text);
    if (std::optional<std::string> reason = read_validation_error(validator, run)) return reason;
  }
  return std::nullopt;
}

void ProblemPrograms::restore_if_removed() const {
  for (const ProblemProgram& checker : checkers) checker.invocation().program->restore_if_removed();
  for (const std::optional<ProblemProgram>* program : {&reference, &interactor, &group_grader}) {
    if (*program) (*program)->invocation().program->restore_if_removed();
  }
}

}  // namespace judge
