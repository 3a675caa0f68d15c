#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// Both refuse with 409 where the contest's state does not allow it.
void change_schedule(Site& site, const contest::Settings& settings);
void thaw(Site& site);

}  // namespace judge::serve
