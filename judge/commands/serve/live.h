#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// A response that stays open. `idle` is sent whenever there has been nothing else for a while. It ends when
// the viewer's password changes. Throws the refusal 503 if too many are open.
Response open_stream(const RequestContext& call, const std::string& type, const std::string& idle,
                     http::Stream stream);

}  // namespace judge::serve
