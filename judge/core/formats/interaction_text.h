#pragma once

#include "judge/core/support/error.h"

namespace judge {

// Throws UserError unless the text is a conversation in the notation of ExampleDisplay. `counts_lines` says
// whether its lines are lines of the file, from `start` on.
void check_interaction(std::string_view text, Location start, bool counts_lines);

}  // namespace judge
