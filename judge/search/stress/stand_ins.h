#pragma once

#include <deque>
#include <mutex>

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// Gives the answers of a package that has no reference, from its accepted solutions. Those differ much in
// speed, and some are wrong on inputs that the jury never tried. So it switches to a faster one when it finds
// one, and has the others confirm an answer before a solution is blamed. It is thread-safe.
class StandIns {
 public:
  // Starts with the prepared problem's reference. The solution under test is not used.
  StandIns(Evaluator& evaluator, const PreparedProblem& prepared, const fs::path& tested);

  // Throws JudgeError if the solution in use fails.
  Blob answer(const TestInput& input, std::string_view input_name);
  // Throws JudgeError if the other accepted solutions that were asked all give another answer.
  void confirm(const TestInput& input, const Blob& answer);

 private:
  // A solution is built when it is first needed, because a package may have dozens.
  struct Candidate {
    ProgramFile file;
    std::once_flag is_built;
    std::optional<ProblemProgram> program;
  };

  // Returns null if the candidate does not compile.
  const ProblemProgram* built(Candidate& candidate);

  Evaluator& evaluator_;
  const PreparedProblem& prepared_;
  // The candidates in C and C++ come first, and there are `compiled_count_` of them.
  std::deque<Candidate> candidates_;
  size_t compiled_count_ = 0;
  std::atomic<const ProblemProgram*> in_use_;
  std::atomic<size_t> races_ = 0;
};

}  // namespace judge
