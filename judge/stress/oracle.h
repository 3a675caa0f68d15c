#pragma once

#include <atomic>
#include <mutex>

#include "judge/evaluator/evaluator.h"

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
    return programs_.reference || programs_.brute || problem_.is_dialogue();
  }
  // The shortest input on which the reference ran out of patience.
  [[nodiscard]] std::optional<Size> too_much_for_reference() const;
  // Whether there is a solver for this input.
  [[nodiscard]] bool covers(std::string_view input) const {
    return covers_all() || !has_solver() || in_brute_range(input);
  }

  // Throws JudgeError if the reference does not pass on this input either.
  void cross_check(ThreadPool& cores, const Blob& text, const Blob& answer) const;

  // If set, a reference that takes longer has met its match: it is spared the inputs of about that size, and
  // gets half as long from then on.
  std::optional<Duration> patience;

 private:
  // What makes a solver slow is the number of values, or else the length of one.
  struct Bulk {
    size_t words = 0;
    size_t longest = 0;
    size_t bytes = 0;
  };

  [[nodiscard]] std::optional<Blob> try_reference(const TestInput& input) const;
  [[nodiscard]] bool covers_all() const {
    return solvers_ != Solvers::brute_force && (programs_.reference || problem_.is_dialogue());
  }
  [[nodiscard]] bool in_brute_range(std::string_view input) const;
  [[nodiscard]] std::optional<Blob> try_brute_force(const TestInput& input) const;

  const PreparedProblem& prepared_;
  const Problem& problem_ = *prepared_.source;
  const ProblemPrograms& programs_ = prepared_.programs;
  Solvers solvers_;
  // A brute force that states no range is taken to cope with inputs shorter than the first that it failed on.
  mutable std::atomic<size_t> too_long_for_brute_ = SIZE_MAX;
  mutable std::mutex mutex_;
  mutable std::vector<Bulk> too_much_;
  mutable std::atomic<bool> has_answered_ = false;
};

}  // namespace judge
