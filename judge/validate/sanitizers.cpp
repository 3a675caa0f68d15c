#include <fmt/core.h>

#include "judge/stress/search.h"
#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/validate/checks.h"

namespace judge {

void check_sanitizers(Subject& subject, Check& check) {
  constexpr size_t kCasesBeyondTests = 128;
  const Kit& kit = subject.kit;
  if (!kit.reference) return check.skip(kNoReference);
  Sources sources = kit.reference->sources();
  if (!sources.language->sanitize) return check.skip(sources.language->name + " has no sanitizers");
  sanitize(subject.engine, sources);
  subject.engine.progress("compiling with sanitizers");
  const Build build = subject.engine.builder.build(sources);
  if (!build.program) {
    return check.warn("the reference does not compile with sanitizers:\n" + build.message,
                      "Install the compiler's sanitizer libraries, or remove what they cannot take.");
  }
  Call call = kit.reference->call();
  call.program = build.program;
  const Oracle oracle(kit, Oracle::Solvers::reference);
  Tally tally;
  const Contest contest{{kit, call}, oracle, tally};

  const std::vector<const Test*> tests = subject.tests_by_size();
  std::vector<TestResult> results(tests.size());
  std::atomic<bool> failed = false;
  parallel_for(subject.engine.jobs(), tests.size(), [&](size_t worker, size_t index) {
    if (failed) return;
    subject.engine.progress("running with sanitizers", index, tests.size());
    results[index] = contest.trial.run(worker, tests[index]->stimulus(), tests[index]->answer.blob());
    if (is_failure(results[index].verdict)) failed = true;
  });
  StressResult beyond;
  for (size_t index = tests.size(); index-- > 0;) {
    if (is_failure(results[index].verdict))
      beyond.counterexample = Counterexample{.input = tests[index]->input.load(), .result = results[index]};
  }
  if (!failed && subject.problem.input) {
    const StressOptions options{.seed = subject.options.seed,
                                .most_cases = kCasesBeyondTests,
                                .budget = subject.options.brute_budget};
    search(contest, CaseSource(subject.engine, subject.problem, options, {}), options, beyond);
  }
  if (!beyond.counterexample) {
    check.summary = fmt::format("the reference is clean on {}{}", counted(tests.size(), "test"),
                                beyond.cases > 0 ? " and " + counted(beyond.cases, "more input") : "");
    return;
  }
  const Verdict verdict = beyond.counterexample->result.verdict;
  if (verdict == Verdict::time_limit || verdict == Verdict::memory_limit) {
    return check.warn("with sanitizers, the reference " + beyond.counterexample->result.message,
                      "It was checked only on smaller inputs; a leaner reference can be checked on all.");
  }
  const Counterexample found = subject.shrunk(contest, std::move(*beyond.counterexample));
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
