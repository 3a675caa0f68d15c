#pragma once

#include "judge/core/support/error.h"

namespace judge {

// Throws UserError unless the text is a conversation in the notation of ExampleDisplay::interaction. If
// `lines_match_file` is set, the text's lines are the file's lines from `start` on, and the error names the
// bad line. Otherwise it names `start`.
void check_interaction(std::string_view text, Location start, bool lines_match_file);

}  // namespace judge
