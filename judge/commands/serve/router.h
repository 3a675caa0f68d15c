#pragma once

#include "judge/http/server.h"

namespace judge::serve {

struct Site;

// Returns the HTTP server's callbacks for a site. They find each request's route, identify its sender, and
// reject the request if the sender may not use that route.
http::Handlers handlers_for(Site& site);

}  // namespace judge::serve
