#pragma once

#include "judge/core/evaluator/protocols.h"
#include "judge/core/evaluator/test_store.h"

namespace judge {

struct TestCase {
  std::string name;
  size_t group = 0;
  bool is_example = false;
  std::shared_ptr<const TestSettings> settings;  // or null
  const PlannedTest* plan = nullptr;             // null unless it was made here, from the problem's plan
  TestData input;
  TestData arguments;  // the input for a driver, if the problem has a function
  TestData answer;
  bool has_generated_answer = false;      // its generator wrote the answer too
  std::map<std::string, TestData> files;  // that the settings name
  std::vector<size_t> also_in;            // the other groups that it counts for

  [[nodiscard]] TestInput load() const;
};

// Those that the purpose of a preparation needs.
struct ProblemPrograms {
  std::optional<ProblemProgram> reference;
  std::optional<ProblemProgram> brute;
  std::vector<ProblemProgram> checkers;
  std::optional<ProblemProgram> interactor;
  std::vector<ProblemProgram> validators;
  std::optional<ProblemProgram> referee;
  std::optional<ProblemProgram> group_grader;
  std::map<fs::path, std::optional<ProblemProgram>> generators;
  std::map<fs::path, std::optional<ProblemProgram>>
      solvers;  // that some tests have in place of the reference
  // Why each of a package's other validators is left out: it has no toolchain, or it does not compile.
  Strings skipped;
  Strings broken;

  // Stages the programs that judge a solution again, if they have been removed from the temporary folder.
  void restore_if_removed() const;
};

// What a problem is prepared without, if it is to be validated, and why.
struct PreparationFaults {
  std::string brute;
  Strings inputs;
  Strings answers;
};

// A problem with its programs built, its tests and answers made and its limits known: see prepare(). It does
// not change, so any number of threads can judge with it. It must not outlive its evaluator.
struct PreparedProblem {
  std::shared_ptr<const Problem> source;
  ProblemLimits limits;  // for solutions
  ProblemPrograms programs;
  std::vector<TestCase> tests;
  // Of the problem's own programs. Then the tests are only named, and every verdict is JE.
  std::optional<std::string> fault;
  PreparationFaults left_out;
  HiddenPaths::Handle hidden;  // its files

  // These two run on the caller's core, and throw JudgeError if a program fails.
  // By the problem's checker, custom or built in.
  [[nodiscard]] CheckerResult check(const TestInput& input, const Blob& answer, const Blob& output) const;
  // Why one of the problem's validators rejects the input; empty if none does.
  [[nodiscard]] std::optional<std::string> validation_error(const TestInput& input) const;
};

}  // namespace judge
