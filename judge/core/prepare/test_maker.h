#pragma once

#include "judge/core/prepare/answer_spreader.h"

namespace judge {

// Makes a problem's tests in two steps, add_inputs() and add_answers(), after the problem's programs have
// been built. Both steps throw JudgeError if a program fails.
class TestMaker {
 public:
  // Adds a named but empty test to `prepared` for each planned test that matches one of the patterns, or for
  // every test if there is no pattern. Throws UserError if a pattern matches no test.
  TestMaker(Evaluator& evaluator, PreparedProblem& prepared, const Strings& patterns, uint64_t seed);

  // Makes the inputs and answers of the leading examples, or else of the first test. Returns how many tests
  // that is.
  size_t make_first();

  // Makes the inputs. Throws UserError for a hand-written input that is invalid. If `faults` is not null, a
  // test that cannot be made is left out instead, and `faults` receives the reason.
  void add_inputs(Strings* faults);
  // Makes the answers, and checks the reference against the answers that the problem states. `faults` works
  // as for add_inputs().
  void add_answers(Strings* faults);

 private:
  using InputsByEntry = std::set<std::pair<const input::Narrowing*, std::string>>;

  std::vector<TestCase*> in_order();
  // Calls `work` in parallel for each of the tests, except those that make_first() has already made.
  void for_each_test(std::vector<TestCase*> tests, const char* activity, Strings* faults,
                     const std::function<void(TestCase&)>& work);
  void regenerate_duplicates(const std::vector<TestCase*>& tests);
  // Regenerates a test up to a few times while `earlier` has its input, and then adds its input to that set.
  void make_different(TestCase& test, InputsByEntry& earlier);
  void get_answers(const std::vector<TestCase*>& tests, Strings* faults);
  void spread_answers(const std::vector<TestCase*>& tests);
  void add_answer(TestCase& test);
  void check_promise(const TestCase& test) const;

  Evaluator& evaluator_;
  const PreparedProblem& prepared_;
  const Problem& problem_;
  TestStore store_;
  InputMaker inputs_;
  std::vector<TestCase>& tests_;
  // Tests that were not chosen but still have to be made: the examples, and the generated tests that a chosen
  // test must differ from.
  std::vector<TestCase> supporting_tests_;
  // The hashes of the inputs of each entry's tests, as they were first generated and after their answers were
  // spread.
  InputsByEntry first_inputs_;
  InputsByEntry final_inputs_;
  std::map<const input::Narrowing*, AnswerSpreader> spreaders_;
  // Points into the problem's plan, just past the tests that make_first() has made.
  const PlannedTest* first_tests_end_;
};

// Returns what the reference prints for a test, from the cache if possible. Throws JudgeError if the
// reference fails.
TestData reference_output(TestStore& store, const ProblemProgram& reference, const TestCase& test);

}  // namespace judge
