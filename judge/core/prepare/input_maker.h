#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// Makes the input of a planned test, unless the cache has it. Safe for several cores.
class InputMaker {
 public:
  // The arguments must outlive it. The problem's programs need not be built yet.
  InputMaker(const Evaluator& evaluator, const PreparedProblem& prepared, TestStore& store, uint64_t seed)
      : evaluator_(evaluator), prepared_(prepared), problem_(*prepared.source), store_(store), seed_(seed) {}

  // Each attempt at a generated test gives another input. Throws JudgeError, and UserError for a hand-written
  // input that is not valid.
  void make(TestCase& test, uint64_t attempt) const;

  struct Scripted {
    TestData input;
    std::optional<TestData> answer;
  };
  // What its generator writes for a scripted test, as the cache has it or else from a new run.
  [[nodiscard]] Scripted generator_output(const PlannedTest& plan, bool use_cache) const;

 private:
  [[nodiscard]] std::string key_for(std::string_view recipe) const;
  [[nodiscard]] uint64_t seed_for(const PlannedTest& plan) const;
  [[nodiscard]] TestData generated(const PlannedTest& plan, uint64_t attempt) const;
  [[nodiscard]] std::string generate_valid(const PlannedTest& plan, uint64_t attempt,
                                           std::string& notice) const;
  void hold_to_constraints(const TestCase& test) const;
  [[nodiscard]] TestData given(TestCase& test) const;
  [[nodiscard]] Blob checked(const TestCase& test, std::string text) const;
  [[noreturn]] void refuse(const PlannedTest& plan, int line, int column, const std::string& cause) const;

  const Evaluator& evaluator_;
  const PreparedProblem& prepared_;
  const Problem& problem_;
  TestStore& store_;
  uint64_t seed_;
};

// What a solver gets for an input that is known to be valid, and is not among the tests.
TestInput input_for(const Problem& problem, Blob text);
// The same without the arguments for a driver.
TestInput input_with(Blob text, const TestSettings* settings);

// Throws UserError if the file is only Git LFS's pointer to a test.
void refuse_lfs_pointer(const fs::path& file, const Blob& bytes);

// Of what a solver gets besides the input itself.
std::string key_of_extras(const TestCase& test);

// Less is made again about as fast as it is read from the cache, unless that takes a program's run.
constexpr size_t kMinWorthCaching = size_t{8} << 10U;

}  // namespace judge
