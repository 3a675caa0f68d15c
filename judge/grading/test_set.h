#pragma once

#include "judge/grading/keeper.h"
#include "judge/grading/problem_programs.h"

namespace judge {

struct Test {
  const PlannedTest* plan = nullptr;
  Kept input;
  Kept arguments;
  Kept answer;

  [[nodiscard]] Stimulus stimulus() const { return {input.load(), arguments.load()}; }
};

// A problem's tests with their inputs and answers. The problem must outlive it.
class TestSet {
 public:
  // Makes the inputs of the tests that match one of the patterns, or of all. A pattern is a glob for a test's
  // name, or a group's name. Throws UserError for an input that does not fit the description.
  TestSet(Engine& engine, const Problem& problem, const std::vector<std::string>& patterns,
          uint64_t seed = 0);

  // Gets the answers, and holds the reference to those that the problem states. `reference` is null if there
  // is none. Throws JudgeError.
  void add_answers(const ProblemProgram* reference);

  [[nodiscard]] const std::vector<Test>& tests() const { return tests_; }

 private:
  void make_input(Test& test, uint64_t attempt);
  void keep_different(const std::vector<std::string>& hashes);
  void add_answer(size_t worker, Test& test, const ProblemProgram* reference);

  Engine& engine_;
  const Problem& problem_;
  uint64_t seed_;
  Keeper keeper_;
  std::vector<Test> tests_;
  std::vector<Test> unchosen_examples_;
};

// What a solver gets for an input that is known to be valid.
Stimulus stimulus_for(const Problem& problem, std::string input);

}  // namespace judge
