#pragma once

#include "judge/core/prepare/input_maker.h"

namespace judge {

// Makes a problem's tests in two steps, once its programs are built. Both throw JudgeError.
class TestMaker {
 public:
  // Names the tests that match one of the patterns, or all. Throws UserError for a pattern that none matches.
  TestMaker(Evaluator& evaluator, PreparedProblem& prepared, const Strings& patterns, uint64_t seed);

  // Takes the first tests through both steps: the examples, or else one. Returns how many.
  size_t make_first();

  // With `faults`, the two steps instead leave out each test that they cannot make, and say why.
  // Throws UserError for a hand-written input that is not valid.
  void add_inputs(Strings* faults);
  // Also holds the reference to the answers that the problem states.
  void add_answers(Strings* faults);

 private:
  std::vector<TestCase*> in_order();
  // Those of `all` that are not among the first.
  void for_each_test(std::vector<TestCase*> all, const char* activity, Strings* faults,
                     const std::function<void(TestCase&)>& work);
  void keep_different(const std::vector<TestCase*>& tests);
  void add_answer(TestCase& test);

  Evaluator& evaluator_;
  const PreparedProblem& prepared_;
  const Problem& problem_;
  TestStore store_;
  InputMaker inputs_;
  std::vector<TestCase>& tests_;
  // Not chosen, but needed: examples, and generated tests that a chosen one must differ from.
  std::vector<TestCase> others_;
  const PlannedTest* first_end_;
};

// What the reference prints for a test, from the cache if it is there. Throws JudgeError.
TestData reference_output(TestStore& store, const ProblemProgram& reference, const TestCase& test);

}  // namespace judge
