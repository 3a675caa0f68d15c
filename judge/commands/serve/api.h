#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// How long a streamed response may work on one chunk, during which the server answers no other request.
constexpr Duration kMaxStreamSlice = std::chrono::milliseconds(2);

// Throws HttpError 404 unless the contest id in the request's path is that of this contest.
void check_contest_id(const RequestContext& context);

}  // namespace judge::serve
