#include <fmt/core.h>

#include <algorithm>

#include "judge/audit/checks.h"
#include "judge/support/text.h"

namespace judge {
namespace {

void report(const std::vector<std::string>& faults, const char* advice, Subject& subject, Check& check) {
  for (const std::string& fault : faults) check.error(fault, advice);
  if (!faults.empty())
    check.summary = fmt::format("{} left out of the other checks", counted(faults.size(), "test"));
  if (subject.tests().empty()) subject.obstacle = "no test is left";
}

}  // namespace

void check_programs(Subject& subject, Check& check) {
  Kit& kit = subject.kit;
  kit.build(Kit::Purpose::grading);
  if (subject.problem.referee)
    kit.referee.emplace(subject.engine, subject.problem, *subject.problem.referee,
                        ProblemProgram::Job::referee);
  Words built;
  const auto add = [&](bool present, std::string name) {
    if (present) built.push_back(std::move(name));
  };
  add(kit.reference.has_value(), "reference");
  add(kit.checker.has_value(), "checker");
  add(kit.interactor.has_value(), "interactor");
  add(kit.referee.has_value(), "referee");
  add(kit.validator.has_value(), "validator");
  add(!kit.generators.empty(), counted(kit.generators.size(), "generator"));
  built.empty() ? check.skip("the problem has none") : void(check.summary = "compiled: " + join(built, ", "));
}

void check_inputs(Subject& subject, Check& check) {
  std::vector<std::string> faults;
  subject.set.add_inputs(&faults);
  Words rules;
  if (subject.problem.input) rules.emplace_back("the description");
  if (subject.kit.validator) rules.emplace_back("the validator");
  check.summary =
      fmt::format("{} valid by {}", counted(subject.tests().size(), "test"), join(rules, " and "));
  if (rules.empty()) check.skip("the problem has neither a description of its input nor a validator");
  report(faults, "Correct the test, or the rule that it breaks.", subject, check);
}

void check_answers(Subject& subject, Check& check) {
  std::vector<std::string> faults;
  subject.set.add_answers(&faults);
  subject.answered = std::chrono::steady_clock::now();
  const auto stated =
      static_cast<size_t>(std::count_if(subject.tests().begin(), subject.tests().end(),
                                        [](const Test& test) { return test.plan->states_answer(); }));
  check.summary = subject.kit.interactor ? "the reference passes the examples"
                                         : fmt::format("the reference answers every test, and reproduces {}",
                                                       counted(stated, "stated answer"));
  if (!subject.kit.reference) check.skip(kNoReference);
  report(faults, "Work the answer out by hand, and correct the reference or the stated answer.", subject,
         check);
  if (!subject.problem.can_judge_any_input() || subject.kit.reference || subject.kit.interactor) return;
  subject.obstacle = "the problem has only a referee";
}

}  // namespace judge
