#pragma once

#include "judge/grading/trial.h"
#include "judge/stress/oracle.h"
#include "judge/stress/stress.h"

namespace judge {

// The solution against the oracle, one input at a time.
struct Contest {
  Trial trial;
  const Oracle& oracle;
  std::atomic<size_t>& objections;  // how many inputs the validator has rejected

  // Empty if the solution is right, no solver covers the input, or the validator rejects it. Throws
  // JudgeError, and UserError for an input that the problem does not allow.
  [[nodiscard]] std::optional<Counterexample> try_input(size_t worker, std::string input) const;
};

}  // namespace judge
