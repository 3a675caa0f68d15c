#pragma once

#include <atomic>

#include "judge/core/evaluator/evaluator.h"
#include "judge/search/stress/slow_solver.h"

namespace judge {

// Answers any input: by the brute force inside its range, and by the reference beyond. Safe for several
// cores.
class Oracle {
 public:
  enum class Solvers { both, brute_force, reference };

  explicit Oracle(const PreparedProblem& prepared, Solvers solvers = Solvers::both)
      : prepared_(prepared), solvers_(solvers) {}

  // Empty if the input turns out to be too much for the only solver. Throws JudgeError, which shows the
  // input.
  [[nodiscard]] std::optional<Blob> answer(const TestInput& input) const;

  [[nodiscard]] bool has_solver() const {
    return programs_.reference || programs_.brute || problem_.is_conversation();
  }

  // Whether there is a solver for this input.
  [[nodiscard]] bool covers(std::string_view input) const {
    return covers_all() || !has_solver() || in_brute_range(input);
  }

  // Throws JudgeError if the reference does not pass on this input either.
  void cross_check(Scheduler& cores, const Blob& text, const Blob& answer) const;

  // If set, it stands for the reference.
  SlowSolver* slow_reference = nullptr;

 private:
  [[nodiscard]] bool covers_all() const {
    return solvers_ != Solvers::brute_force && (programs_.reference || problem_.is_conversation());
  }
  [[nodiscard]] bool in_brute_range(std::string_view input) const;
  [[nodiscard]] std::optional<Blob> try_brute_force(const TestInput& input) const;

  const PreparedProblem& prepared_;
  const Problem& problem_ = *prepared_.source;
  const ProblemPrograms& programs_ = prepared_.programs;
  Solvers solvers_;
  // A brute force that states no range is taken to cope with inputs shorter than the first that it failed on.
  mutable std::atomic<size_t> too_long_for_brute_ = SIZE_MAX;
};

}  // namespace judge
