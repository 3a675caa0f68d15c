#pragma once

// Checks a draft by generating inputs from it.

#include "judge/infer/draft.h"

namespace judge::infer {

// Returns whether the problem's validators accept an input.
using Validator = std::function<bool(const std::string& input)>;

// Removes conditions, the latest first, until small inputs can be generated from the draft.
void drop_unsatisfiable_facts(Draft& draft);

// Asks the validator about each guess. A guessed restriction is dropped if the validator accepts inputs that
// break it, and a guessed bound is moved to where the validator draws the line. Returns false, and changes
// nothing, if the validator rejects all that the draft generates. It stops after `max_time`.
bool probe_guesses(Draft& draft, const Validator& is_valid, Duration max_time);

}  // namespace judge::infer
