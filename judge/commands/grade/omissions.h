#pragma once

// What the last run into a folder had and this one lacks. Each function gives a clause for each omission, to
// stop the run with, and nothing if there is none.

#include "judge/commands/grade/gradebook.h"
#include "judge/service/store/tables.h"

namespace judge {

// The roster, the policy and problems.
Strings omitted_inputs(const Store::Options& last, const Store::Options& given);

// Work in the class that was last graded, which is not in `intake` and is not replaced by a later attempt
// there. `roster` may be null. Throws UserError.
Strings dropped_work(const Intake& intake, const Store& store, const ProblemNames& problems,
                     const Evaluator& evaluator, const Roster* roster, const GradingPolicy& policy);

// Options such as --tolerance may be tried and left out again, but not if a reported grade then falls.
Strings omissions_that_lower_grades(const Store::Options& last, const Store::Options& given,
                                    const Gradebook& gradebook);

}  // namespace judge
