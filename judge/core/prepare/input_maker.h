#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// Makes the inputs of planned tests, or fetches them from the cache. It is thread-safe.
class InputMaker {
 public:
  // The arguments must outlive the InputMaker. The problem's programs need not be built yet.
  InputMaker(const Evaluator& evaluator, const PreparedProblem& prepared, TestStore& store, uint64_t seed)
      : evaluator_(evaluator), prepared_(prepared), problem_(*prepared.source), store_(store), seed_(seed) {}

  // Fills in the test's input, extra files and driver arguments. For a generated test, each value of
  // `attempt` gives a different input. Throws UserError for a hand-written input that is invalid, and
  // JudgeError if a program fails.
  void make(TestCase& test, uint64_t attempt) const;

  // Gives the test another input, which must be valid, and fills in what follows from that.
  void set_input(TestCase& test, TestData input) const;

  // Returns the seed of one test. The secret seed goes through a one-way hash, so that someone who works out
  // the seed of one test learns nothing about the others.
  [[nodiscard]] uint64_t seed_for(const PlannedTest& plan) const;
  // Returns the cache key for an input of a generated test. `variant` must tell its inputs apart.
  [[nodiscard]] std::string key_for_variant(const PlannedTest& plan, const std::string& variant) const;

  // The stored output of a generator program for one test.
  struct ScriptedData {
    TestData input;
    std::optional<TestData> answer;
  };
  // Returns what the generator writes for a scripted test. If `use_cache` is false, the generator is always
  // run, and only its input is returned.
  [[nodiscard]] ScriptedData generator_output(const PlannedTest& plan, bool use_cache) const;

 private:
  [[nodiscard]] std::string key_for(std::string_view recipe) const;
  [[nodiscard]] TestData generated_input(const PlannedTest& plan, uint64_t attempt) const;
  [[nodiscard]] Blob generate_valid(const PlannedTest& plan, uint64_t attempt, std::string& notice) const;
  void check_group_constraints(const TestCase& test) const;
  [[nodiscard]] TestData provided_input(TestCase& test) const;
  [[nodiscard]] Blob validated_input(const TestCase& test, std::string text) const;
  [[noreturn]] void reject_input(const PlannedTest& plan, int line, int column,
                                 const std::string& cause) const;

  const Evaluator& evaluator_;
  const PreparedProblem& prepared_;
  const Problem& problem_;
  TestStore& store_;
  uint64_t seed_;
};

// Returns the TestInput for an input that is not one of the problem's tests. The input must be valid.
TestInput input_for(const Problem& problem, Blob text);
// Returns a TestInput with the files that `settings` names, but without the arguments for a driver.
TestInput input_with(Blob text, const TestSettings* settings);

// Throws UserError if the file is a Git LFS pointer instead of the test itself.
void refuse_lfs_pointer(const fs::path& file, const Blob& bytes);

// Returns a cache key for what a solution gets besides the input itself: arguments, file names and extra
// files.
std::string key_of_extras(const TestCase& test);

// Data smaller than this is not cached, because making it again is about as fast as reading it from the
// cache. The exception is data that takes a run of a program to make.
constexpr size_t kMinWorthCaching = size_t{8} << 10U;

}  // namespace judge
