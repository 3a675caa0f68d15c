#pragma once

#include "judge/prepare/prepare.h"

namespace judge {

struct RunOptions {
  std::vector<ProgramFile> solutions;
  bool all = false;
  bool sanitize = false;
  // For each solution in order. Only `on_result` is called for one that cannot be run.
  Events events;
  std::function<void(const Judgement&)> on_result = [](const Judgement&) {};
};

// Judges solutions on a problem's tests. A fault of the problem's own programs gives each the verdict JE.
// Throws UserError.
std::vector<Judgement> run_solutions(Evaluator& evaluator, const Problem& problem, PrepareOptions preparation,
                                     const RunOptions& options);

}  // namespace judge
