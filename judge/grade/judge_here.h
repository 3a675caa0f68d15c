#pragma once

#include "judge/grade/cohort.h"

namespace judge {

// Settles every submission on this machine, one on each core.
void judge_here(Engine& engine, Cohort& cohort);

}  // namespace judge
