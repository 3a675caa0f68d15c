#include <fmt/core.h>

#include "judge/commands/validate/checks.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/text.h"
#include "judge/search/stress/search.h"

namespace judge {

void check_sanitizers(Validation& validation, Check& check) {
  constexpr size_t kCasesBeyondTests = 128;
  const ProblemPrograms& programs = validation.programs;
  if (!programs.reference) return check.skip(kNoReference);
  Sources sources = programs.reference->sources();
  if (!sources.language->sanitize) return check.skip(sources.language->name + " has no sanitizers");
  sanitize(validation.evaluator, sources);
  validation.evaluator.progress("compiling with sanitizers");
  const Build build = validation.evaluator.build(sources);
  if (!build.program) {
    return check.warn(
        "the reference does not compile with sanitizers:\n" + build.message,
        "Install the compiler's sanitizer libraries, or remove the code that they do not support.");
  }
  Invocation invocation = programs.reference->invocation();
  invocation.program = build.program;
  const Oracle oracle(validation.prepared, Oracle::Solvers::reference);
  SkippedInputs skipped;
  const DifferentialTest differential{validation.evaluator, validation.prepared, invocation, oracle, skipped};

  const std::vector<TestCase>& tests = validation.tests;
  const auto fails = [](const TestResult& result) {
    require_judged(result);
    return is_failure(result.verdict);
  };
  StressResult outcome;
  if (const auto failure = first_test_where(validation.evaluator, validation.prepared, invocation,
                                            by_size(tests), fails, "running with sanitizers")) {
    outcome.counterexample =
        Counterexample{{.input = tests[failure->first].input.text(), .result = failure->second}};
  } else if (validation.problem.input) {
    const StressOptions options{.seed = validation.options.seed,
                                .max_cases = kCasesBeyondTests,
                                .max_time = validation.options.brute_budget};
    search(differential, CaseSource(validation.evaluator, validation.problem, options), options, outcome);
  }
  if (!outcome.counterexample) {
    check.summary = fmt::format("the reference is clean on {}{}", pluralize(tests.size(), "test"),
                                outcome.cases > 0 ? " and " + pluralize(outcome.cases, "more input") : "");
    return;
  }
  const Verdict verdict = outcome.counterexample->result.verdict;
  if (verdict == Verdict::time_limit || verdict == Verdict::memory_limit) {
    return check.warn("with sanitizers, the reference " + outcome.counterexample->result.message,
                      "It was checked only on smaller inputs; a leaner reference can be checked on all.");
  }
  const Counterexample found = validation.shrunk(differential, std::move(*outcome.counterexample));
  check.findings.push_back(
      verdict == Verdict::wrong_answer
          ? finding_of(
                found, Severity::error,
                "with sanitizers, the reference answers differently: " + found.result.message,
                "Look for an uninitialised value, or a result that depends on chance or on the compiler.")
          : finding_of(found, Severity::error,
                       "with sanitizers, the reference fails: " + found.result.message,
                       "Fix it: until then its answers depend on the compiler and the machine."));
}

}  // namespace judge
