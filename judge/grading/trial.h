#pragma once

#include "judge/grading/problem_programs.h"
#include "judge/grading/results.h"

namespace judge {

// One solution on one input whose answer is known: run it, check it, and keep the evidence if it fails.
struct Trial {
  Engine& engine;
  const Problem& problem;
  std::shared_ptr<const Program> solution;
  Limits limits;

  // A failure's whole output goes to `output`, unless that is null.
  [[nodiscard]] TestResult run(size_t worker, const Stimulus& stimulus, std::string_view answer,
                               std::string* output = nullptr) const;

  // Whether a busy machine could have decided the result.
  [[nodiscard]] bool is_near_limit(const TestResult& result) const;
};

}  // namespace judge
