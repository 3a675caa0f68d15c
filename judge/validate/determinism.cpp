#include <fmt/core.h>

#include <thread>

#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/validate/checks.h"

namespace judge {
namespace {

constexpr const char* kAdvice =
    "Give its random numbers a fixed seed, and let nothing depend on the clock or on addresses.";

std::optional<Finding> rerun_generator(const Subject& subject, size_t worker, const Test& test) {
  const auto* scripted = std::get_if<ScriptedTest>(&test.plan->source);
  if (scripted == nullptr) return std::nullopt;
  const ProblemProgram& generator = subject.kit.generators.at(scripted->generator.path).value();
  const std::string first = subject.set.scripted_input(worker, *test.plan, true);
  const std::optional<Difference> difference =
      compare(first, subject.set.scripted_input(worker, *test.plan, false), {Comparison::Mode::exact});
  if (!difference) return std::nullopt;
  return Finding{Severity::error,
                 fmt::format("run again, {} writes another input for {}: {}", generator.title(),
                             test.plan->name, difference->message),
                 kAdvice};
}

std::optional<Finding> rerun_reference(const Subject& subject, size_t worker, const Test& test) {
  const Kit& kit = subject.kit;
  if (!kit.reference || kit.problem.is_dialogue()) return std::nullopt;
  const Stimulus stimulus = test.stimulus();
  const std::string first = kit.reference->remembered_output(worker, stimulus, test.plan->name).text();
  const std::string second = kit.reference->output(worker, stimulus, test.plan->name);
  const std::optional<Difference> difference = compare(first, second, {Comparison::Mode::exact});
  if (!difference) return std::nullopt;
  const bool both_right = kit.check(worker, stimulus, first, second).credit == 1;
  return Finding{
      both_right ? Severity::warning : Severity::error,
      fmt::format("run again, {} gives another answer for {}{}: {}", kit.reference->title(), test.plan->name,
                  both_right ? ", which the checker accepts too" : "", difference->message),
      kAdvice};
}

}  // namespace

void check_determinism(Subject& subject, Check& check) {
  Words programs;
  if (subject.kit.reference && !subject.problem.is_dialogue()) programs.emplace_back("the reference");
  if (!subject.kit.generators.empty())
    programs.push_back(counted(subject.kit.generators.size(), "generator"));
  if (programs.empty()) return check.skip("no program writes inputs or answers");
  // The usual fault is a seed of time(0), which only shows in another second.
  std::this_thread::sleep_until(subject.answered + std::chrono::milliseconds(1020));

  const std::vector<Test>& tests = subject.tests();
  std::vector<std::array<std::optional<Finding>, 2>> found(tests.size());
  parallel_for(subject.engine.jobs(), tests.size(), [&](size_t worker, size_t index) {
    subject.engine.progress("running everything again", index, tests.size());
    found[index] = {rerun_generator(subject, worker, tests[index]),
                    rerun_reference(subject, worker, tests[index])};
  });
  // One finding for each program and severity.
  std::set<std::pair<fs::path, Severity>> reported;
  for (size_t index = 0; index < tests.size(); ++index) {
    auto& [of_generator, of_reference] = found[index];
    if (of_generator &&
        reported.emplace(std::get<ScriptedTest>(tests[index].plan->source).generator.path, Severity::error)
            .second)
      check.findings.push_back(std::move(*of_generator));
    if (of_reference && reported.emplace("", of_reference->severity).second)
      check.findings.push_back(std::move(*of_reference));
  }
  if (check.findings.empty()) check.summary = "the same bytes on a second run of " + join(programs, " and ");
}

}  // namespace judge
