#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// Whether the viewer may be shown an input that it fails on.
bool may_see_counterexample(const RequestContext& call, const contest::SubmissionEntry& submission);

}  // namespace judge::serve
