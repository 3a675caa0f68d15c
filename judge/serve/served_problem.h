#pragma once

#include "judge/contest/package.h"
#include "judge/grade/assignment.h"
#include "judge/serve/program.h"

namespace judge::serve {

// A problem as it was when it was last loaded. It does not change.
struct ServedProblem {
  contest::ProblemEntry entry;
  std::string title;
  Assignment assignment;
  std::string statement;  // markup
  std::string statement_version;
  BlobSet handouts;  // for contestants to download
  Words warnings;    // for the jury

  [[nodiscard]] const Problem& problem() const { return assignment.problem(); }
  [[nodiscard]] Size max_submission_size() const {
    return problem().is_output_only() ? kLargestSubmittedOutputs : entry.code_limit.value_or(kLargestProgram);
  }
};

using ProblemPointer = std::shared_ptr<const ServedProblem>;

// Prepares it. Throws UserError.
ProblemPointer serve_problem(Evaluator& evaluator, Store& store, const contest::ProblemEntry& entry,
                             Problem problem);

}  // namespace judge::serve
