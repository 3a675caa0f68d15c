#pragma once

#include "judge/commands/validate/validate.h"
#include "judge/search/stress/differential_test.h"

namespace judge {

// A solution's longest run over some tests.
struct LongestRun {
  Duration cpu{};
  std::string test;
  bool capped = false;  // it was stopped there
  Size memory;          // the most of any run
  std::string failed;   // a test that it failed
};

// A solution that ought to fail, or a mutant, that passes every test.
struct UncaughtProgram {
  std::string name;
  Sources sources;
  Invocation invocation;
  std::optional<size_t> survivor;  // its place in the report, if it is a mutant
};

// The problem that is being validated, and what the checks share.
struct Validation {
  Evaluator& evaluator;
  const ValidateOptions& options;
  const PreparedProblem& prepared;
  const Problem& problem = *prepared.source;
  const ProblemPrograms& programs = prepared.programs;
  const std::vector<TestCase>& tests = prepared.tests;
  const std::chrono::steady_clock::time_point answered = std::chrono::steady_clock::now();
  ValidationReport report;
  std::string unsupported_reason;  // why the remaining checks cannot run
  std::map<const KnownSolution*, std::shared_ptr<const Program>> solutions;

  std::vector<UncaughtProgram> uncaught;
  std::vector<Counterexample> extra_counterexamples;  // that are not among the tests
  Duration spent_on_mutants{};

  // The simplest input that is found, in some seconds, to fail in the same way.
  [[nodiscard]] Counterexample shrunk(const DifferentialTest& differential, Counterexample failure) const;
  // Saves the input as a test if --save asks for that, and says in the finding what became of it. Returns the
  // test's file; empty if there is none.
  fs::path close_gap(const Counterexample& caught, Finding& finding) const;
};

// Their indices, the smallest first.
std::vector<size_t> by_size(const std::vector<TestCase>& tests);

// Runs the tests in order, up to the first whose result `stops`. Returns that one, or else none.
std::optional<std::pair<size_t, TestResult>> first_test_where(
    Evaluator& evaluator, const PreparedProblem& problem, const Invocation& call, std::vector<size_t> tests,
    const std::function<bool(const TestResult&)>& stops, const std::string& activity = "");

// Stops at the first test that takes the call's whole time. Throws JudgeError.
LongestRun longest_run(Evaluator& evaluator, const PreparedProblem& problem, const Invocation& call,
                       std::vector<size_t> tests, const std::string& activity);

// Throws JudgeError if the result is one.
void require_judged(const TestResult& result);

// A failure that comes and goes would make a test that closes no gap.
std::optional<Counterexample> fails_reliably(const DifferentialTest& differential, const std::string& input);

// A finding that shows the whole of a failure.
Finding finding_of(const Counterexample& failure, Severity severity, std::string message, std::string advice);

}  // namespace judge
