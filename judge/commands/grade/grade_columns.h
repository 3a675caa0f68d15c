#pragma once

#include "judge/commands/grade/grading_policy.h"
#include "judge/commands/grade/roster.h"
#include "judge/core/toolchain/precompiled.h"

namespace judge {

// A column of the roster that receives grades in upload.csv.
struct GradeColumn {
  // The column's index in the roster, or SIZE_MAX for a column that has to be added to a plain list.
  size_t index = SIZE_MAX;
  std::string title;
  // The problems whose weighted scores add up to the column's grade.
  std::vector<size_t> problems;
  // The points that the column is out of. Grades are scaled to this maximum, or left unscaled if it is not
  // set.
  std::optional<double> maximum;
};

// Finds the roster's columns for the grades. Each problem goes to the column that the policy names, or whose
// title has the problem's name. If the problems have no such columns, they all share one column. Throws
// UserError if the choice would be a guess.
std::vector<GradeColumn> find_grade_columns(const Roster& roster, const ProblemNames& problems,
                                            const GradingPolicy& policy, const Notify& notify);

}  // namespace judge
