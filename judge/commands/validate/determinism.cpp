#include <fmt/core.h>

#include "judge/commands/validate/checks.h"
#include "judge/core/prepare/test_maker.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr const char* kAdvice =
    "Give its random numbers a fixed seed, and let nothing depend on the clock or on addresses.";

std::optional<Finding> rerun_generator(const Validation& validation, TestStore& store, const TestCase& test) {
  const auto* scripted = std::get_if<ScriptedTest>(&test.plan->source);
  if (scripted == nullptr) return std::nullopt;
  const ProblemProgram& generator = validation.programs.generators.at(scripted->generator.path).value();
  const InputMaker maker(validation.evaluator, validation.prepared, store, 0);
  const Blob first = maker.generator_output(*test.plan, /*use_cache=*/true).input.blob();
  const std::optional<Difference> difference = compare(
      first, maker.generator_output(*test.plan, /*use_cache=*/false).input.blob(), {Comparison::Mode::exact});
  if (!difference) return std::nullopt;
  return Finding{Severity::error,
                 fmt::format("run again, {} writes another input for {}: {}", generator.title(), test.name,
                             difference->message),
                 kAdvice};
}

std::optional<Finding> rerun_reference(const Validation& validation, TestStore& store, const TestCase& test) {
  const ProblemPrograms& programs = validation.programs;
  if (!programs.reference || validation.problem.is_conversation()) return std::nullopt;
  const TestInput input = test.load();
  const Blob first = reference_output(store, *programs.reference, test).blob();
  const Blob second = programs.reference->output(input, test.name);
  const std::optional<Difference> difference = compare(first, second, {Comparison::Mode::exact});
  if (!difference) return std::nullopt;
  const bool both_right = validation.prepared.check(input, first, second).credit == 1;
  const Severity severity = both_right ? Severity::warning : Severity::error;
  return Finding{
      severity,
      fmt::format("run again, {} gives another answer for {}{}: {}", programs.reference->title(), test.name,
                  both_right ? ", which the checker accepts too" : "", difference->message),
      kAdvice};
}

}  // namespace

void check_determinism(Validation& validation, Check& check) {
  Strings programs;
  if (validation.programs.reference && !validation.problem.is_conversation())
    programs.emplace_back("the reference");
  if (!validation.programs.generators.empty())
    programs.push_back(pluralize(validation.programs.generators.size(), "generator"));
  if (programs.empty()) return check.skip("no program writes inputs or answers");
  // The usual cause of nondeterminism is seeding with time(0), which shows only if the second run starts in a
  // later second than the first.
  using std::chrono::milliseconds;
  const auto since_first_run =
      std::chrono::duration_cast<milliseconds>(std::chrono::steady_clock::now() - validation.prepared_at);
  sleep_unless_interrupted(std::max(milliseconds(1020) - since_first_run, milliseconds(0)));

  const std::vector<TestCase>& tests = validation.tests;
  std::vector<std::array<std::optional<Finding>, 2>> found(tests.size());
  validation.evaluator.for_each("running everything again", tests.size(), [&](size_t index) {
    TestStore store(validation.evaluator.cache, validation.evaluator.workspace);
    found[index] = {rerun_generator(validation, store, tests[index]),
                    rerun_reference(validation, store, tests[index])};
  });
  // Report at most one finding for each program and severity.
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
