#pragma once

#include "judge/commands/validate/validate.h"
#include "judge/search/hack/exposer.h"

namespace judge {

// A program's slowest run over some tests, with a few other facts about those runs.
struct LongestRun {
  Duration cpu{};
  std::string test;
  // Whether the run was stopped at the time limit, so that the real time is longer than `cpu`.
  bool capped = false;
  // The peak memory of any of the runs.
  Size memory;
  // The name of a test on which the program did not get full credit, or an empty string.
  std::string failed;
};

// A program that passes every test although it may be wrong: a solution that is expected to fail, or a
// mutant.
struct UncaughtProgram {
  std::string name;
  Suspect suspect;
  // For a mutant, its index in MutationScore::survivors.
  std::optional<size_t> survivor;
};

// The problem that is being validated, and the state that the checks share.
struct Validation {
  Evaluator& evaluator;
  const ValidateOptions& options;
  const PreparedProblem& prepared;
  const Problem& problem = *prepared.source;
  const ProblemPrograms& programs = prepared.programs;
  const std::vector<TestCase>& tests = prepared.tests;
  // When the problem's preparation ended, and with it the first run of the generators and the reference.
  const std::chrono::steady_clock::time_point prepared_at = std::chrono::steady_clock::now();
  ValidationReport report;
  // Why the remaining checks cannot run. It is empty as long as they can.
  std::string unsupported_reason;
  // The solutions that the check `solutions` has compiled.
  std::map<const KnownSolution*, std::shared_ptr<const Program>> solutions;

  std::vector<UncaughtProgram> uncaught;
  // The inputs found so far that fail a mutant or a wrong solution, and that are not among the tests.
  std::vector<Counterexample> extra_counterexamples;
  Duration spent_on_mutants{};

  // Shrinks a failing input for a few seconds, and returns the simplest input found that fails in the same
  // way.
  [[nodiscard]] Counterexample shrunk(const DifferentialTest& differential, Counterexample failure) const;
  // Saves the input as a test if --save was given, and sets the finding's advice accordingly. Saving turns
  // the finding into a warning. Returns the saved file, or an empty path.
  fs::path close_gap(const Counterexample& caught, Finding& finding) const;
};

// Returns the indices of the tests, sorted by the size of their input, smallest first.
std::vector<size_t> by_size(const std::vector<TestCase>& tests);

// Runs the tests in the given order until `stops` returns true for a result. Returns that test's index and
// result, or nothing if `stops` never does.
std::optional<std::pair<size_t, TestResult>> first_test_where(
    Evaluator& evaluator, const PreparedProblem& problem, const Invocation& invocation,
    std::vector<size_t> tests, const std::function<bool(const TestResult&)>& stops,
    const std::string& activity = "");

// Runs the tests in the given order, and stops at the first that exceeds the invocation's time limit. Throws
// JudgeError.
LongestRun longest_run(Evaluator& evaluator, const PreparedProblem& problem, const Invocation& invocation,
                       std::vector<size_t> tests, const std::string& activity);

// Throws JudgeError if the result's verdict is a judge error.
void require_judged(const TestResult& result);

// Returns a finding that includes the failure's whole input and its evidence.
Finding finding_of(const Counterexample& failure, Severity severity, std::string message, std::string advice);

}  // namespace judge
