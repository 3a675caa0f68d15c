#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// Checks and records a team's question, or the jury's answer or announcement, and returns the stored entry.
// The caller fills in the text and the time, and optionally the problem, the recipient and `reply_to`. Throws
// UserError or HttpError.
const contest::Clarification& post_clarification(const RequestContext& context,
                                                 contest::Clarification clarification);

}  // namespace judge::serve
