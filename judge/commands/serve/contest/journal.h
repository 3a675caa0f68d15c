#pragma once

#include "judge/commands/serve/contest/events.h"

namespace judge::contest {

// An event's type and its JSON, for the store: members may be added, but none may change.
std::pair<std::string, std::string> encode(Event event);
// Throws JudgeError.
Event decode_event(std::string_view type, std::string_view record);

}  // namespace judge::contest
