#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// Says whether each team's name on a scoreboard links to the list of its submissions.
enum class TeamLinks { none, to_submissions };

// Returns the HTML table of the viewer's scoreboard, with the rows from index `begin` up to `end` of the
// ranking.
std::string scoreboard_markup(const RequestContext& context, size_t begin, size_t end, TeamLinks links);

}  // namespace judge::serve
