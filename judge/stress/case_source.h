#pragma once

#include "judge/stress/stress.h"

namespace judge {

// By this many cases, the largest sizes have been tried.
constexpr size_t kCasesToLargest = 64;

// The inputs of a stress test, each a function of the seed and its number. Safe for several cores.
class CaseSource {
 public:
  // `written` are the problem's own inputs, which are tried too.
  CaseSource(Evaluator& evaluator, const Problem& problem, const StressOptions& options,
             std::vector<TestCase> written = {});

  // Throws JudgeError if the generator fails, and UserError if the description cannot be satisfied.
  [[nodiscard]] Blob input(size_t number) const;
  // One of an endless series of the smallest inputs. Needs a description.
  [[nodiscard]] std::string tiny_input(size_t number) const;

  // Null if there is none, and so no shrinking.
  [[nodiscard]] const input::Description* description() const { return description_; }

 private:
  [[nodiscard]] std::string generated(size_t number) const;
  [[nodiscard]] std::string described(input::Style style, bool for_brute, uint64_t seed) const;

  const Problem& problem_;
  const input::Description* description_;
  uint64_t seed_;
  bool only_for_brute_;
  std::vector<TestCase> written_;
  std::optional<ProblemProgram> generator_;
};

}  // namespace judge
