#include <fmt/core.h>

#include <algorithm>

#include "judge/support/text.h"
#include "judge/validate/checks.h"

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
  kit.build(Kit::Purpose::audit);
  for (const std::string& remark : kit.skipped) check.warn(remark, "");
  for (const std::string& fault : kit.broken) check.error(fault, "Fix it; until then it checks no input.");
  try {
    // Only one check needs it, so its failure does not stop the others.
    if (subject.problem.brute)
      kit.brute.emplace(subject.engine, subject.problem, *subject.problem.brute,
                        ProblemProgram::Job::brute_force);
  } catch (const JudgeError& error) {
    check.error(error.what(), "Fix the program that is named.");
  }
  Words built;
  const auto add = [&](bool present, std::string name) {
    if (present) built.push_back(std::move(name));
  };
  add(kit.reference.has_value(), "reference");
  add(kit.brute.has_value(), "brute force");
  add(!kit.checkers.empty(), kit.checkers.size() > 1 ? counted(kit.checkers.size(), "checker") : "checker");
  add(kit.interactor.has_value(), "interactor");
  add(kit.referee.has_value(), "referee");
  add(!kit.validators.empty(),
      kit.validators.size() > 1 ? counted(kit.validators.size(), "validator") : "validator");
  add(!kit.generators.empty(), counted(kit.generators.size(), "generator"));
  built.empty() ? check.skip("the problem has none") : void(check.summary = "compiled: " + join(built, ", "));
}

void check_inputs(Subject& subject, Check& check) {
  std::vector<std::string> faults;
  subject.set.add_inputs(&faults);
  Words rules;
  if (subject.problem.input) rules.emplace_back("the description");
  if (const size_t count = subject.kit.validators.size(); count > 0)
    rules.push_back(count > 1 ? counted(count, "validator") : "the validator");
  check.summary =
      fmt::format("{} valid by {}", counted(subject.tests().size(), "test"), join(rules, " and "));
  if (rules.empty())
    check.skip(subject.problem.validators.empty()
                   ? "the problem has neither a description of its input nor a validator"
                   : "none of its validators can be run");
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
  if (subject.problem.trusts_its_tests()) {
    const size_t made =
        subject.kit.reference && !subject.problem.reference_is_borrowed ? subject.tests().size() - stated : 0;
    check.summary = fmt::format("{} stored in the package{}", stated,
                                made > 0 ? fmt::format(", {} made by the reference", made) : "");
  } else if (!subject.kit.reference) {
    check.skip(kNoReference);
  }
  report(faults, "Work the answer out by hand, and correct the reference or the stated answer.", subject,
         check);
  if (!subject.problem.can_judge_any_input() || subject.kit.reference || subject.kit.interactor) return;
  subject.obstacle = "the problem has only a referee";
}

}  // namespace judge
