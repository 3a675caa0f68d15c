#pragma once

#include "judge/grade/store.h"
#include "judge/prepare/prepare.h"

namespace judge {

// As prepare(), but a time limit that has to be derived is kept in the class's store. It then holds, whatever
// the machine measures, until the tests or the solutions change that it was derived from.
PreparedProblem prepare_for_class(Evaluator& evaluator, const Problem& problem, PrepareOptions options,
                                  Store& store);

}  // namespace judge
