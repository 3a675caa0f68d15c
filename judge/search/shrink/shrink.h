#pragma once

#include "judge/search/shrink/shrink_state.h"

namespace judge::input {

// Makes the best candidate simpler until no pass helps or the effort is used up. The steps depend only on the
// description, the input and what the test finds.
void shrink(ShrinkState& candidates);

}  // namespace judge::input
