#pragma once

#include <atomic>

#include "judge/grading/problem_programs.h"

namespace judge {

// Answers any input: by the brute force inside its range, and by the reference beyond. Safe for several
// threads.
class Oracle {
 public:
  // Null for one that the problem lacks.
  Oracle(const Problem& problem, const ProblemProgram* reference, const ProblemProgram* brute)
      : problem_(problem), reference_(reference), brute_(brute) {}

  // Throws JudgeError, which shows the input.
  [[nodiscard]] std::string answer(size_t worker, const Stimulus& stimulus) const;

  // Whether there is a solver for this input.
  [[nodiscard]] bool covers(const std::string& input) const {
    return reference_ != nullptr || in_brute_range(input);
  }

  // Throws JudgeError if the reference has another answer than the brute force gave.
  void cross_check(const Stimulus& stimulus, const std::string& answer) const;

 private:
  [[nodiscard]] bool in_brute_range(const std::string& input) const;

  const Problem& problem_;
  const ProblemProgram* reference_;
  const ProblemProgram* brute_;
  // A brute force that states no range is taken to cope with inputs shorter than the first that it was slow
  // on.
  mutable std::atomic<size_t> too_long_for_brute_ = SIZE_MAX;
};

}  // namespace judge
