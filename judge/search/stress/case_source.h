#pragma once

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/random.h"
#include "judge/search/stress/stress.h"

namespace judge {

// By this many cases, the largest sizes have been tried.
constexpr size_t kCasesToLargest = 64;

struct Case {
  Blob text;
  std::optional<input::Recipe> recipe;        // if that alone makes it from the description
  std::function<void(Duration cpu)> observe;  // is told how long the solution took, if set
};

// The inputs of a stress test, each a function of the seed and its number. Safe for several cores.
class CaseSource {
 public:
  // `written` are the problem's own inputs, which are tried too.
  CaseSource(Evaluator& evaluator, const Problem& problem, const StressOptions& options,
             std::vector<TestCase> written = {});

  // Throws JudgeError if the generator fails, and UserError if the description cannot be satisfied.
  [[nodiscard]] Case input(size_t number) const;
  // Needs a description. Sizes that are too large to hold, or to meet a condition at, are lowered.
  [[nodiscard]] Case described(input::Recipe recipe, bool for_brute = false,
                               std::vector<input::ShapeChoice>* made = nullptr) const;
  // A style for a small input, with sizes up to about `growth` above their least.
  static input::Style small_style(uint64_t growth, input::Random& random);
  // One of an endless series of the smallest inputs. Needs a description.
  [[nodiscard]] std::string tiny_input(size_t number) const;

  // Null if there is none, and so no shrinking.
  [[nodiscard]] const input::Description* description() const { return description_; }

 private:
  [[nodiscard]] std::string generated(size_t number) const;

  const Problem& problem_;
  const input::Description* description_;
  uint64_t seed_;
  bool only_for_brute_;
  std::vector<TestCase> written_;
  std::optional<ProblemProgram> generator_;
};

}  // namespace judge
