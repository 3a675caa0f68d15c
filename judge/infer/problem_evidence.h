#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/infer/infer.h"

namespace judge::infer {

// What the user adds to the problem's own evidence.
struct ExtraEvidence {
  // This replaces the problem's statement.
  std::optional<std::string> statement;
  // Programs that read the input, such as a solution and a brute force.
  std::vector<ProgramFile> programs;
  // More inputs that the description has to accept.
  std::vector<Blob> tests;
};

// Returns the inputs that the problem stores or writes out, or only those of its examples.
enum class WhichInputs { all, samples };
std::vector<Blob> stored_inputs(const Problem& problem, WhichInputs which);

// Infers a description from all that the problem has. `prepared` has its built validators. Throws UserError.
Inference infer_input(Evaluator& evaluator, const Problem& problem, const PreparedProblem& prepared,
                      const ExtraEvidence& extra);

}  // namespace judge::infer
