// The checks `programs`, `inputs` and `answers`, which report what happened when the problem was prepared.

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/validate/checks.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// Reports each faulty test as an error. If no test is left, the remaining checks are skipped.
void report_faults(const Strings& faults, const char* advice, size_t tests_left, Validation& validation,
                   Check& check) {
  for (const std::string& fault : faults) check.error(fault, advice);
  if (!faults.empty())
    check.summary = fmt::format("{} left out of the other checks", pluralize(faults.size(), "test"));
  if (tests_left == 0) validation.unsupported_reason = "no test is left";
}

}  // namespace

void check_programs(Validation& validation, Check& check) {
  const ProblemPrograms& programs = validation.programs;
  if (validation.prepared.fault) throw JudgeError(*validation.prepared.fault);
  for (const std::string& remark : programs.skipped) check.warn(remark, "");
  for (const std::string& fault : programs.broken)
    check.error(fault, "Fix it; until then it checks no input.");
  if (const auto& fault = validation.prepared.left_out.brute; !fault.empty())
    check.error(fault, "Fix the program that is named.");
  Strings built;
  const auto add = [&](bool present, std::string name) {
    if (present) built.push_back(std::move(name));
  };
  add(programs.reference.has_value(), "reference");
  add(programs.brute.has_value(), "brute force");
  add(!programs.checkers.empty(),
      programs.checkers.size() > 1 ? pluralize(programs.checkers.size(), "checker") : "checker");
  add(programs.interactor.has_value(),
      validation.problem.communication() != nullptr ? "manager" : "interactor");
  add(programs.referee.has_value(), "referee");
  add(!programs.validators.empty(),
      programs.validators.size() > 1 ? pluralize(programs.validators.size(), "validator") : "validator");
  add(!programs.generators.empty(), pluralize(programs.generators.size(), "generator"));
  if (built.empty()) return check.skip("the problem has none");
  check.summary = "compiled: " + join(built, ", ");
}

void check_inputs(Validation& validation, Check& check) {
  const PreparationFaults& left_out = validation.prepared.left_out;
  const size_t valid = validation.tests.size() + left_out.answers.size();
  Strings rules;
  if (validation.problem.input) rules.emplace_back("the description");
  if (const size_t count = validation.programs.validators.size(); count > 0)
    rules.push_back(count > 1 ? pluralize(count, "validator") : "the validator");
  check.summary = fmt::format("{} valid by {}", pluralize(valid, "test"), join(rules, " and "));
  if (rules.empty())
    check.skip(validation.problem.validators.empty()
                   ? "the problem has neither a description of its input nor a validator"
                   : "none of its validators can be run");
  report_faults(left_out.inputs, "Correct the test, or the rule that it breaks.", valid, validation, check);
}

void check_answers(Validation& validation, Check& check) {
  const auto stated = static_cast<size_t>(std::ranges::count_if(
      validation.tests, [](const TestCase& test) { return test.plan->states_answer(); }));
  check.summary = validation.programs.interactor
                      ? "the reference passes the examples"
                      : fmt::format("the reference answers every test, and reproduces {}",
                                    pluralize(stated, "stated answer"));
  if (validation.problem.conventions.tests_are_final) {
    const size_t computed =
        validation.programs.reference && !validation.problem.reference_is_accepted_solution
            ? validation.tests.size() - stated
            : 0;
    check.summary = fmt::format("{} stored in the package{}", stated,
                                computed > 0 ? fmt::format(", {} made by the reference", computed) : "");
  } else if (!validation.programs.reference) {
    check.skip(kNoReference);
  }
  report_faults(validation.prepared.left_out.answers,
                "Work the answer out by hand, and correct the reference or the stated answer.",
                validation.tests.size(), validation, check);
  if (!validation.problem.can_judge_any_input() || validation.programs.reference ||
      validation.programs.interactor)
    return;
  validation.unsupported_reason = "the problem has only a referee";
}

}  // namespace judge
