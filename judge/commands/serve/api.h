#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// How long a stream may keep the server from other requests.
constexpr Duration kMaxStreamSlice = std::chrono::milliseconds(2);

// Throws not_found() unless the path names this contest.
void check_contest_id(const RequestContext& call);

}  // namespace judge::serve
