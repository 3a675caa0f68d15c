#pragma once

#include "judge/commands/grade/grading_policy.h"
#include "judge/commands/grade/roster.h"
#include "judge/core/toolchain/precompiled.h"

namespace judge {

// Where grades go in a roster.
struct GradeColumn {
  size_t index = SIZE_MAX;  // or one that a plain list does not have yet
  std::string title;
  std::vector<size_t> problems;   // that add up to it
  std::optional<double> maximum;  // without one, the points are not scaled
};

// One for each problem where the titles or the policy say so, and else one for all. Throws UserError rather
// than guess.
std::vector<GradeColumn> find_grade_columns(const Roster& roster, const ProblemNames& problems,
                                            const GradingPolicy& policy, const Notify& notify);

}  // namespace judge
