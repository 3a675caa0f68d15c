#pragma once

#include "judge/grade/gradebook.h"

namespace judge {

// Settles every submission on this machine, one on each core while there are enough.
void judge_here(Evaluator& evaluator, Gradebook& gradebook);

}  // namespace judge
