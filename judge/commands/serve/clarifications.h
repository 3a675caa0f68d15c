#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// A team's question, or the jury's answer or announcement. It comes with its text and time, and perhaps with
// what it is about, whom it is for and what it replies to.
const contest::Clarification& clarify(const RequestContext& call, contest::Clarification clarification);

}  // namespace judge::serve
