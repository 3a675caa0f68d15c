#pragma once

#include "judge/search/stress/stress.h"

namespace judge {

// A search that is guided by what the solution does, so it depends on timing as well as on the seed. It also
// finds the slowest input. The target's cases must have a description.
void hack(const SearchTarget& target, StressResult& result);

}  // namespace judge
