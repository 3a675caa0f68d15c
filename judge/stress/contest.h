#pragma once

#include "judge/grading/trial.h"
#include "judge/stress/oracle.h"
#include "judge/stress/stress.h"

namespace judge {

// The solution against the oracle, one input at a time.
struct Contest {
  Trial trial;
  const Oracle& oracle;

  // Empty if the solution is right, or no solver covers the input. Throws JudgeError, and UserError for an
  // input that the problem does not allow.
  [[nodiscard]] std::optional<Counterexample> try_input(size_t worker, std::string input) const;
};

}  // namespace judge
