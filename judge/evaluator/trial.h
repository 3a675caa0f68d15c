#pragma once

#include "judge/evaluator/kit.h"
#include "judge/evaluator/results.h"

namespace judge {

// One solution on one input whose answer is known: run it, check it, and keep the evidence if it fails.
struct Trial {
  const Kit& kit;
  Call solution;

  // A failure's whole output, or the end of its conversation, goes to `output`, unless that is null.
  // Throws JudgeError.
  [[nodiscard]] TestResult run(size_t worker, const Stimulus& stimulus, const Blob& answer,
                               std::string* output = nullptr) const;

  [[nodiscard]] bool is_near_limit(const TestResult& result) const {
    return result.is_near(solution.limits.cpu);
  }
};

// The answer for an input that has none stated, in a dialogue: empty, or for a Polygon problem what the
// interactor leaves for the checker after the reference. Throws JudgeError.
std::string dialogue_answer(const Kit& kit, size_t worker, const Stimulus& stimulus,
                            std::string_view occasion);

}  // namespace judge
