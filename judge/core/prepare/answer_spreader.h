#pragma once

// Random inputs often have one dull answer, such as -1 or NO, and a solution that prints it would pass most
// tests. From generation 3 on, a generated test whose answer most earlier tests of its entry have gets
// another recipe, with the same sizes and other values. Some of the small ones are moved right to the
// boundary between two answers, by bisecting a parameter, because that is where `<` and `<=` differ.
//
// A test depends only on the earlier tests of its entry, on the seed and on what the reference prints. Work
// is counted in attempts and bytes, and never timed. So the tests are the same on every machine, and any
// change to these rules needs a new generation.

#include "judge/core/prepare/input_maker.h"

namespace judge {

// Returns the line that an answer consists of, if all its lines are the same short one. A solution that
// ignores its input can print such an answer.
std::optional<std::string> constant_line(std::string_view answer);

// Spreads the answers of the tests of one entry.
class AnswerSpreader {
 public:
  // The arguments must outlive it.
  AnswerSpreader(const PreparedProblem& prepared, const InputMaker& inputs, TestStore& store)
      : prepared_(prepared), inputs_(inputs), store_(store) {}

  // Returns whether the answers of this test's entry are spread.
  static bool applies_to(const Problem& problem, const PlannedTest& plan);

  // Returns another input for the entry's next test, if its answer is too common and one with another answer
  // is found. Runs on the caller's core, and throws JudgeError if a program fails.
  std::optional<TestData> replacement(const TestCase& test);
  // Counts the final answer of that test.
  void record(const TestCase& test);

 private:
  // The answers so far of the small tests or of the largest ones, which are each spread by themselves.
  struct Tally {
    size_t tests = 0;
    std::map<std::string, size_t> constant_answers;
    // The number of searches in a row that found nothing.
    size_t failures = 0;
  };

  Tally& tally_of(const TestCase& test);
  bool is_too_common(const TestCase& test, const std::string& answer);
  // Carries out the search with this number, counted from 0 within the entry.
  std::optional<Blob> search(const TestCase& test, const std::string& common, size_t number);

  const PreparedProblem& prepared_;
  const InputMaker& inputs_;
  TestStore& store_;
  Tally small_;
  Tally largest_;
  size_t searches_ = 0;
  // The variation of the values that last gave another answer. It is likely to do so at the next size too.
  uint64_t promising_variation_ = 0;
};

}  // namespace judge
