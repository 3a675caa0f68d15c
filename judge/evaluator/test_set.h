#pragma once

#include "judge/evaluator/keeper.h"
#include "judge/evaluator/kit.h"

namespace judge {

struct Test {
  const PlannedTest* plan = nullptr;
  Kept input;
  Kept arguments;
  Kept answer;

  [[nodiscard]] Stimulus stimulus() const {
    return {input.load(), arguments.load(), plan != nullptr ? plan->settings.get() : nullptr};
  }
};

// A problem's tests, made in two steps once the kit is built. Both throw JudgeError.
class TestSet {
 public:
  // Chooses the tests that match one of the patterns, or all. A pattern is a glob for a test's name, or a
  // group's name.
  TestSet(const Kit& kit, const std::vector<std::string>& patterns, uint64_t seed = 0);

  // Takes the first tests through both steps ahead of the others, so that they can be run while the user
  // still looks at the screen: the examples, or else one. Returns how many.
  size_t make_opening();

  // With `faults`, the two steps instead leave out each test that they cannot make, and say why.
  using Faults = std::vector<std::string>;

  // Throws UserError for a hand-written input that is not valid.
  void add_inputs(Faults* faults = nullptr);
  // Also holds the reference to the answers that the problem states.
  void add_answers(Faults* faults = nullptr);

  // For a test that a generator makes: what it writes, unless the cache has that and may be used.
  [[nodiscard]] std::string scripted_input(size_t worker, const PlannedTest& plan, bool use_cache) const;
  [[nodiscard]] const std::vector<Test>& tests() const { return tests_; }

 private:
  [[nodiscard]] std::string generated_input(size_t worker, const PlannedTest& plan, uint64_t attempt) const;
  [[nodiscard]] std::string given_input(size_t worker, const PlannedTest& plan) const;
  std::vector<Test*> in_order();
  // Those of `all` that are not in the opening.
  void for_each_test(std::vector<Test*> all, const char* activity, Faults* faults,
                     const std::function<void(size_t, Test&)>& work);
  void make_input(size_t worker, Test& test, uint64_t attempt);
  void keep_different(const std::vector<Test*>& tests);
  void add_answer(size_t worker, Test& test);

  const Kit& kit_;
  const Problem& problem_;
  uint64_t seed_;
  Keeper keeper_;
  std::vector<Test> tests_;
  // Not chosen, but needed: examples, and generated tests that a chosen one must differ from.
  std::vector<Test> others_;
  const PlannedTest* opening_end_;
};

// What a solver gets for an input that is known to be valid.
Stimulus stimulus_for(const Problem& problem, std::string input);

}  // namespace judge
