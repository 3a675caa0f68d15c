#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// A table of these places on the viewer's scoreboard.
std::string scoreboard_markup(const RequestContext& call, size_t begin, size_t end, bool has_links);

}  // namespace judge::serve
