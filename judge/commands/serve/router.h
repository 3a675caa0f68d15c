#pragma once

#include "judge/http/server.h"

namespace judge::serve {

struct Site;

// They find each request's route and its sender, and turn away those who may not use it.
http::Handlers handlers_for(Site& site);

}  // namespace judge::serve
