#pragma once

#include <atomic>

#include "judge/evaluator/kit.h"

namespace judge {

// Answers any input: by the brute force inside its range, and by the reference beyond. Safe for several
// threads.
class Oracle {
 public:
  enum class Solvers { both, brute_force, reference };

  explicit Oracle(const Kit& kit, Solvers solvers = Solvers::both) : kit_(kit), solvers_(solvers) {}

  // Empty if the input turns out to be too much for the only solver. Throws JudgeError, which shows the
  // input.
  [[nodiscard]] std::optional<std::string> answer(size_t worker, const Stimulus& stimulus) const;

  // Whether there is a solver for this input.
  [[nodiscard]] bool covers(const std::string& input) const { return covers_all() || in_brute_range(input); }

  // Throws JudgeError if the reference does not pass on this input either.
  void cross_check(const Stimulus& stimulus, const std::string& answer) const;

 private:
  [[nodiscard]] bool covers_all() const {
    return solvers_ != Solvers::brute_force && (kit_.reference || kit_.problem.is_dialogue());
  }
  [[nodiscard]] bool in_brute_range(const std::string& input) const;
  [[nodiscard]] std::optional<std::string> try_brute_force(size_t worker, const Stimulus& stimulus) const;

  const Kit& kit_;
  Solvers solvers_;
  // A brute force that states no range is taken to cope with inputs shorter than the first that it failed on.
  mutable std::atomic<size_t> too_long_for_brute_ = SIZE_MAX;
};

}  // namespace judge
