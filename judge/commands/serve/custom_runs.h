#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// Returns whether the viewer may be shown a counterexample, which is an input on which this submission fails.
bool may_see_counterexample(const RequestContext& context, const contest::SubmissionEntry& submission);

}  // namespace judge::serve
