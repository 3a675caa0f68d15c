#pragma once

#include "judge/core/evaluator/protocols.h"
#include "judge/core/evaluator/test_store.h"

namespace judge {

// One test of a prepared problem, with its input and its expected answer.
struct TestCase {
  std::string name;
  size_t group = 0;
  bool is_example = false;
  // The test's settings, or null if it has none.
  std::shared_ptr<const TestSettings> settings;
  // The test's entry in the problem's plan. It is null unless the test was made from the plan on this
  // machine.
  const PlannedTest* plan = nullptr;
  TestData input;
  // The input encoded for the driver that calls the solution's method, if the problem has a function.
  TestData arguments;
  TestData answer;
  // Whether the test's generator also wrote the answer.
  bool has_generated_answer = false;
  // The contents of the extra files that `settings` names.
  std::map<std::string, TestData> files;
  // The groups that the test counts for besides `group`.
  std::vector<size_t> also_in;

  [[nodiscard]] TestInput load() const;
};

// The problem's programs, built. Only the programs that the preparation's Purpose needs are present.
struct ProblemPrograms {
  std::optional<ProblemProgram> reference;
  std::optional<ProblemProgram> brute;
  std::vector<ProblemProgram> checkers;
  std::optional<ProblemProgram> interactor;
  std::vector<ProblemProgram> validators;
  std::optional<ProblemProgram> referee;
  std::optional<ProblemProgram> group_grader;
  std::map<fs::path, std::optional<ProblemProgram>> generators;
  // The programs that give the answers of some tests in place of the reference, by path.
  std::map<fs::path, std::optional<ProblemProgram>> solvers;
  // A message for each of a package's validators that is left out because it has no toolchain.
  Strings skipped;
  // A message for each of a package's validators that is left out because it does not compile.
  Strings broken;

  // Restores the files of the programs that judge a solution, if something has deleted them from the
  // temporary folder.
  void restore_if_removed() const;
};

// The error messages for the brute force, inputs and answers that could not be made. When a problem is
// prepared for `validate`, these parts are left out instead of ending the preparation.
struct PreparationFaults {
  std::string brute;
  Strings inputs;
  Strings answers;
};

// A problem whose programs are built, whose tests and answers are made and whose limits are known; see
// prepare(). It never changes, so any number of threads can judge with it. It must not outlive its evaluator.
struct PreparedProblem {
  std::shared_ptr<const Problem> source;
  // The limits that solutions run under.
  ProblemLimits limits;
  ProblemPrograms programs;
  std::vector<TestCase> tests;
  // The error, if one of the problem's programs failed during preparation. The tests then have only their
  // names, and every verdict is JE.
  std::optional<std::string> fault;
  PreparationFaults left_out;
  // This handle keeps the problem's files hidden from every sandbox.
  HiddenPaths::Handle hidden;

  // Checks an output with the problem's checkers, or with the built-in comparison if it has none. Runs on the
  // caller's core, and throws JudgeError if a checker fails.
  [[nodiscard]] CheckerResult check(const TestInput& input, const Blob& answer, const Blob& output) const;
  // Returns why one of the problem's validators rejects the input, or nothing if all accept it. Runs on the
  // caller's core, and throws JudgeError if a validator fails.
  [[nodiscard]] std::optional<std::string> validation_error(const TestInput& input) const;
};

}  // namespace judge
