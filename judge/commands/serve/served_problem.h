#pragma once

#include "judge/commands/serve/contest/package.h"
#include "judge/service/store/assignment.h"

namespace judge::serve {

constexpr Size kMaxProgramSize = kib(512);
constexpr Size kMaxSubmittedOutputsSize = mib(16);
// A few bytes of source can compile to a huge program, which the server would hold in memory and on disk.
constexpr Size kMaxCompiledProgramSize = mib(64);

// A problem as it was when it was last loaded. It does not change.
struct ServedProblem {
  contest::ProblemEntry entry;
  std::string title;
  Assignment assignment;
  std::string statement;  // markup
  std::string statement_version;
  BlobSet handouts;  // for contestants to download
  Strings warnings;  // for the jury

  [[nodiscard]] const Problem& problem() const { return assignment.problem(); }
  [[nodiscard]] Size max_submission_size() const {
    return problem().is_output_only() ? kMaxSubmittedOutputsSize : entry.code_limit.value_or(kMaxProgramSize);
  }
};

using ProblemPointer = std::shared_ptr<const ServedProblem>;

// Prepares it. Throws UserError.
ProblemPointer serve_problem(Evaluator& evaluator, Store& store, const contest::ProblemEntry& entry,
                             Problem problem);

}  // namespace judge::serve
