#pragma once

// Finds omissions: inputs, options or students' work that the last run into an output folder had, and that
// this run lacks. A forgotten option must not silently change grades, so `judge grade` stops if it finds any.
// Each function returns one clause of the error message for each omission.

#include "judge/commands/grade/gradebook.h"
#include "judge/service/store/tables.h"

namespace judge {

// Reports a --roster, a --policy or a problem that the last run had and the current run lacks.
Strings omitted_inputs(const Store::Options& last, const Store::Options& current);

// Reports the students whose work was in the last run, is not in `intake`, and is not replaced by a later
// attempt in `intake`. `roster` may be null. Throws UserError.
Strings dropped_work(const Intake& intake, const Store& store, const ProblemNames& problems,
                     const Evaluator& evaluator, const Roster* roster, const GradingPolicy& policy);

// Reports options such as --tolerance that the last run had and the current run lacks, but only if a reported
// grade falls. A teacher may thus try such an option and leave it out again.
Strings omissions_that_lower_grades(const Store::Options& last, const Store::Options& current,
                                    const Gradebook& gradebook);

}  // namespace judge
