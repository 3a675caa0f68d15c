#pragma once

#include <atomic>

#include "judge/core/evaluator/evaluator.h"
#include "judge/search/stress/slow_solver.h"
#include "judge/search/stress/stand_ins.h"

namespace judge {

// Gives the right answer for any input of a search. It uses the brute force within the brute force's range,
// and the reference outside it. It is thread-safe.
class Oracle {
 public:
  enum class Solvers { both, brute_force, reference };

  explicit Oracle(const PreparedProblem& prepared, Solvers solvers = Solvers::both)
      : prepared_(prepared), solvers_(solvers) {}

  // Returns nothing if the input is too large for the only solver. Throws JudgeError if a solver fails.
  [[nodiscard]] std::optional<Blob> answer(const TestInput& input) const;

  [[nodiscard]] bool has_solver() const {
    return programs_.reference || programs_.brute || problem_.is_conversation();
  }

  // Whether there is a solver for this input.
  [[nodiscard]] bool covers(std::string_view input) const {
    return covers_all() || !has_solver() || in_brute_range(input);
  }

  // Judges the reference itself, or the solutions that stand in for it, against `answer`, and throws
  // JudgeError if it does not pass.
  void cross_check(Scheduler& cores, const Blob& text, const Blob& answer) const;

  // If this is set, the reference is run through it, so that inputs which are too slow get no answer.
  SlowSolver* slow_reference = nullptr;
  // If this is set, it takes the place of a reference that is only one of the accepted solutions.
  StandIns* stand_ins = nullptr;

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
  // A brute force that states no range gets only inputs of fewer bytes than this. The value is half the
  // length of the shortest input that it failed on.
  mutable std::atomic<size_t> too_long_for_brute_ = SIZE_MAX;
};

}  // namespace judge
